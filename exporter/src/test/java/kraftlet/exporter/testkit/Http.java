package kraftlet.exporter.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** Blocking HTTP/1.1 requests. One that gets no answer throws {@link UncheckedIOException}. */
public final class Http {
    private static final HttpClient PLAIN = client().build();

    private Http() {}

    /** Headers come as name, value, name, value. */
    public static HttpResponse<String> get(String url, String... headers) {
        HttpRequest.Builder request = request(url);
        return send(PLAIN, headers.length == 0 ? request : request.headers(headers));
    }

    public static HttpResponse<String> post(String url, String contentType, String body) {
        return send(
                PLAIN,
                request(url).header("Content-Type", contentType).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    /** The body of an answer that must be a success. */
    public static String body(HttpResponse<String> response) {
        if (response.statusCode() / 100 != 2) {
            throw new AssertionError("%s %s answered %d: %s"
                    .formatted(response.request().method(), response.uri(), response.statusCode(), response.body()));
        }
        return response.body();
    }

    public static String encode(String queryValue) {
        return URLEncoder.encode(queryValue, StandardCharsets.UTF_8);
    }

    static HttpClient.Builder client() {
        return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY);
    }

    static HttpRequest.Builder request(String url) {
        return HttpRequest.newBuilder(URI.create(url)).timeout(Duration.ofSeconds(60));
    }

    static HttpResponse<String> send(HttpClient client, HttpRequest.Builder builder) {
        HttpRequest request = builder.build();
        try {
            return client.send(request, HttpResponse.BodyHandlers.ofString());
        } catch (IOException e) {
            throw new UncheckedIOException(request.method() + " " + request.uri(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
