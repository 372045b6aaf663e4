package kraftlet.exporter.testkit;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/**
 * A small client of the Kubernetes API that shares no code with the exporter's. Every method but {@link #send} fails
 * the test unless the server answers with a success.
 */
public final class KubeApi {
    private final HttpClient client;
    private final String url;
    private final String token;

    KubeApi(HttpClient client, String url, String token) {
        this.client = client;
        this.url = url;
        this.token = token;
    }

    /** The same server, with another bearer token. */
    public KubeApi as(String otherToken) {
        return new KubeApi(client, url, otherToken);
    }

    public JsonNode get(String path) {
        return call("GET", path, "");
    }

    public JsonNode create(String yaml) {
        return create(Json.yaml(yaml));
    }

    /** Returns the object as stored. The server drops the status of most kinds: see {@link #patchStatus}. */
    public JsonNode create(JsonNode object) {
        return post(collection(object), object);
    }

    public JsonNode post(String path, JsonNode body) {
        return call("POST", path, body.toString());
    }

    /** A JSON merge patch, in which a list replaces the whole list and null removes a field. */
    public JsonNode patch(String path, JsonNode patch) {
        return call("PATCH", path, patch.toString());
    }

    public JsonNode patch(JsonNode object, String yaml) {
        return patch(path(object), Json.yaml(yaml));
    }

    /** Merges the fields given into the object's status. */
    public JsonNode patchStatus(JsonNode object, String yaml) {
        return patch(path(object) + "/status", Json.yaml("{}").set("status", Json.yaml(yaml)));
    }

    /** Deletes with no grace period, since no kubelet is there to confirm a pod's end. */
    public void delete(String path) {
        call("DELETE", path, "{\"gracePeriodSeconds\": 0}");
    }

    public void delete(JsonNode object) {
        delete(path(object));
    }

    /** An ordinary delete, which leaves a running pod, or an object with a finalizer, terminating. */
    public void beginDeleting(JsonNode object) {
        call("DELETE", path(object), "");
    }

    /** Any request, with whatever answer it gets. */
    public HttpResponse<String> send(String method, String path, String json) {
        return Http.send(
                client,
                Http.request(url + path)
                        .header("Authorization", "Bearer " + token)
                        .header(
                                "Content-Type",
                                method.equals("PATCH") ? "application/merge-patch+json" : "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(json)));
    }

    /** Where an object with this apiVersion, kind, namespace and name is served. */
    public static String path(JsonNode object) {
        return collection(object) + "/" + object.at("/metadata/name").asString();
    }

    private static String collection(JsonNode object) {
        String version = object.required("apiVersion").asString();
        String kind = object.required("kind").asString().toLowerCase(Locale.ROOT);
        JsonNode namespace = object.at("/metadata/namespace");
        return (version.contains("/") ? "/apis/" : "/api/")
                + version
                + (namespace.isMissingNode() ? "" : "/namespaces/" + namespace.asString())
                + "/"
                + (kind.endsWith("s") ? kind + "es" : kind.replaceFirst("y$", "ie") + "s");
    }

    private JsonNode call(String method, String path, String json) {
        return Json.parse(Http.body(send(method, path, json)));
    }
}
