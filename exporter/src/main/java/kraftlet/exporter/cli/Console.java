package kraftlet.exporter.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;

/** The standard streams, in UTF-8 whatever the locale. */
record Console(InputStream in, PrintWriter out, PrintWriter err) {
    Console(InputStream in, OutputStream out, OutputStream err) {
        this(in, new PrintWriter(out, true, UTF_8), new PrintWriter(err, true, UTF_8));
    }
}
