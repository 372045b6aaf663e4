package kraftlet.exporter.source.dump;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;

/** The characters of a file as people save it: UTF-8 or UTF-16, with or without byte order marks, gzipped or not. */
public final class TextFile extends Reader {
    private final Reader text;

    public TextFile(InputStream raw) throws IOException {
        text = new TextInput(Bytes.text(Bytes.gunzipped(raw)));
    }

    /** Why a file could not be read, without the class name and the repeated path of Java's messages. */
    public static String problem(IOException e) {
        return Bytes.problem(e);
    }

    @Override
    public int read(char[] buffer, int start, int length) throws IOException {
        return text.read(buffer, start, length);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
