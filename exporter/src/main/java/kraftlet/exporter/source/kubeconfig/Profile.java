package kraftlet.exporter.source.kubeconfig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import kraftlet.exporter.model.BadInputException;
import kraftlet.exporter.source.decode.Tree;
import kraftlet.exporter.source.dump.TextFile;

/** One context's cluster and user. Each comes with the file that defines it, to which its paths are relative. */
record Profile(Tree cluster, Path clusterFile, String userName, Tree user, Path userFile) {
    Endpoint endpoint() {
        return Endpoint.of(cluster.text("server"), cluster.text("tls-server-name"), cluster.text("proxy-url"));
    }

    Access.Tls tls() {
        String certificate = pem(user, "client-certificate", userFile);
        String key = certificate.isEmpty() ? "" : pem(user, "client-key", userFile);
        if (key.isEmpty() && !certificate.isEmpty()) {
            throw new BadInputException("user '" + userName + "' has a client-certificate and no client-key");
        }
        return new Access.Tls(
                pem(cluster, "certificate-authority", clusterFile),
                cluster.flag("insecure-skip-tls-verify"),
                certificate,
                key);
    }

    /** The Authorization header that the kubeconfig itself gives, or empty. */
    String authorization() {
        String token = token().strip();
        if (!token.isEmpty()) {
            return "Bearer " + token;
        }
        String login = user.text("username") + ":" + user.text("password");
        return login.equals(":") ? "" : "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }

    /** Of a token and a tokenFile, the file wins for as long as it can be read. */
    private String token() {
        String token = user.text("token");
        if (user.text("tokenFile").isEmpty()) {
            return token;
        }
        try {
            String read = Files.readString(userFile.resolveSibling(user.text("tokenFile")));
            return read.isBlank() ? token : read;
        } catch (IOException e) {
            if (token.isEmpty()) {
                throw new BadInputException("cannot read the token file: " + TextFile.problem(e), e);
            }
            return token;
        }
    }

    List<Map.Entry<String, String>> impersonation() {
        List<Map.Entry<String, String>> headers = new ArrayList<>();
        if (!user.text("as").isEmpty()) {
            headers.add(header("User", user.get("as")));
        }
        if (!user.text("as-uid").isEmpty()) {
            headers.add(header("Uid", user.get("as-uid")));
        }
        user.list("as-groups").forEach(group -> headers.add(header("Group", group)));
        Tree extra = user.get("as-user-extra");
        for (String key : extra.keys()) {
            String name = "Extra-" + URLEncoder.encode(key, UTF_8).replace("+", "%20");
            extra.list(key).forEach(value -> headers.add(header(name, value)));
        }
        if (!headers.isEmpty() && user.text("as").isEmpty()) {
            throw new BadInputException("user '" + userName + "' has as-uid, as-groups or as-user-extra without as");
        }
        return headers;
    }

    /** A header is sent a byte per character, and the API server reads those bytes as UTF-8. */
    private static Map.Entry<String, String> header(String name, Tree value) {
        return Map.entry("Impersonate-" + name, new String(value.text().getBytes(UTF_8), ISO_8859_1));
    }

    /** A setting that is given in base64 as NAME-data, or as the file NAME. Empty if it is neither. */
    static String pem(Tree settings, String name, Path kubeconfig) {
        String data = settings.text(name + "-data").replaceAll("\\s", "");
        String file = settings.text(name);
        try {
            return data.isEmpty() && !file.isEmpty()
                    ? Files.readString(kubeconfig.resolveSibling(file), ISO_8859_1)
                    : new String(Base64.getDecoder().decode(data), ISO_8859_1);
        } catch (IOException e) {
            throw new BadInputException("cannot read the " + name + " " + file + ": " + TextFile.problem(e), e);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(data.isEmpty() ? name + " is not a path" : name + "-data is not base64", e);
        }
    }
}
