package kraftlet.exporter.web.security;

import io.vertx.core.Future;
import java.util.Locale;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Asks the API server who holds a token, and whether they may read metrics.
 *
 * @param post sends JSON to a path of the API server, and gives the body of a successful answer on the caller's event loop
 */
public record Reviews(BiFunction<String, String, Future<byte[]>> post) {
    private static final JsonMapper JSON = JsonMapper.shared();

    /** Fails if the API server does not say. */
    Future<Admittance> of(String token) {
        return review(
                        "authentication.k8s.io/v1",
                        "TokenReview",
                        JSON.createObjectNode().put("token", token))
                .compose(status -> status.path("authenticated").asBoolean(false)
                        ? authorize(status.path("user"))
                        : Future.succeededFuture(Admittance.REFUSED));
    }

    private Future<Admittance> authorize(JsonNode user) {
        ObjectNode spec = JSON.createObjectNode();
        spec.set("user", user.get("username"));
        spec.set("uid", user.get("uid"));
        spec.set("groups", user.get("groups"));
        spec.set("extra", user.get("extra"));
        spec.putObject("nonResourceAttributes").put("verb", "get").put("path", "/metrics");
        return review("authorization.k8s.io/v1", "SubjectAccessReview", spec)
                .map(status -> status.path("allowed").asBoolean(false) ? Admittance.ACCEPTED : Admittance.FORBIDDEN);
    }

    private Future<JsonNode> review(String apiVersion, String kind, ObjectNode spec) {
        ObjectNode request =
                JSON.createObjectNode().put("apiVersion", apiVersion).put("kind", kind);
        request.set("spec", spec);
        return post.apply("apis/" + apiVersion + "/" + kind.toLowerCase(Locale.ROOT) + "s", request.toString())
                .map(answer -> JSON.readTree(answer).required("status"));
    }
}
