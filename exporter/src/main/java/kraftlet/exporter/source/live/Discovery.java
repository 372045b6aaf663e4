package kraftlet.exporter.source.live;

import io.vertx.core.Future;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import kraftlet.exporter.model.ApiResource;
import kraftlet.exporter.source.decode.Tree;
import kraftlet.exporter.source.kinds.KindReader;

/** Knows where a resource is read, and asks the API server in which version it serves it. */
final class Discovery {
    private static final int MOST_VERSIONS = 16;
    private static final Pattern STREAMING = Pattern.compile("v1\\.(3[3-9]|[4-9]\\d)\\.");

    private final ApiClient client;
    private final ApiResource resource;
    private final List<String> known;
    private final String selector;
    private volatile String version;

    Discovery(ApiClient client, KindReader kind) {
        this.client = client;
        resource = kind.resource();
        known = kind.versions();
        selector = kind.fieldSelector();
        version = resource.version();
    }

    /** The version in use. Any thread may ask. */
    String version() {
        return version;
    }

    /** Says whether that is another version than the one in use. */
    boolean switchTo(String served) {
        boolean other = !served.equals(version);
        version = served;
        return other;
    }

    String path() {
        return resource.path(version);
    }

    /** The path and the start of a query, for a list or a watch. */
    String url() {
        return path() + "?" + (selector.isEmpty() ? "" : "fieldSelector=" + ApiClient.encode(selector) + "&");
    }

    /** Empty if the resource, which was refused so, is not served in any version that can be read. */
    Future<Optional<String>> servedVersion(ApiFailure refusal) {
        Future<Optional<String>> served = resource.group().isEmpty()
                ? firstServing(known)
                : read(client, "apis/" + resource.group()).compose(group -> firstServing(candidates(group)));
        // Where discovery is forbidden, the resource's own answer is all there is to go by.
        return served.recover(e -> ApiFailure.of(e).status() == 403 && refusal.status() == 404
                ? Future.succeededFuture(Optional.empty())
                : Future.failedFuture(e));
    }

    private List<String> candidates(Tree group) {
        List<String> served = new ArrayList<>();
        // They come in the server's order of preference.
        group.list("versions").forEach(one -> served.add(one.text("version")));
        List<String> candidates = new ArrayList<>(known);
        candidates.retainAll(served);
        // Instances are read leniently, so any version is tried. Kubernetes' own kinds change shape between versions.
        if (resource == ApiResource.INSTANCES) {
            served.stream()
                    .filter(one -> one.matches("[a-z0-9-]+") && !known.contains(one))
                    .limit(MOST_VERSIONS)
                    .forEach(candidates::add);
        }
        return candidates;
    }

    /** A version of the group may serve only some of the group's resources. */
    private Future<Optional<String>> firstServing(List<String> versions) {
        if (versions.isEmpty()) {
            return Future.succeededFuture(Optional.empty());
        }
        String collection = resource.path(versions.get(0));
        return read(client, collection.substring(0, collection.lastIndexOf('/')))
                .compose(list -> list.list("resources").stream()
                                .anyMatch(one -> one.text("name").equals(resource.plural()))
                        ? Future.succeededFuture(Optional.of(versions.get(0)))
                        : firstServing(versions.subList(1, versions.size())));
    }

    /** Whether the API server encodes a list object by object. Before Kubernetes 1.33 a long one fills its memory. */
    static Future<Boolean> streamsLists(ApiClient client) {
        return read(client, "version")
                .map(version -> STREAMING.matcher(version.text("gitVersion")).lookingAt());
    }

    private static Future<Tree> read(ApiClient client, String path) {
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        return client.get(path, client.timeouts().answer(), Call.Reader.into(answer))
                .ended()
                .map(unused -> Tree.parse(answer.toByteArray()))
                .recover(e ->
                        ApiFailure.of(e).status() == 404 ? Future.succeededFuture(Tree.EMPTY) : Future.failedFuture(e));
    }
}
