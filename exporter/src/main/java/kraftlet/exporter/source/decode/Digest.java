package kraftlet.exporter.source.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Map;
import java.util.TreeMap;

/** A keyed hash of a schema's fields, which is the same for an object's JSON, YAML and protobuf. */
public final class Digest {
    private static final byte[] KEY = new byte[16];

    static {
        new SecureRandom().nextBytes(KEY);
    }

    private final Map<String, String> defaults;
    private final StringBuilder text = new StringBuilder();

    /** @param defaults by a field's name, the value that is as good as none; "*" for a map's key that never counts */
    public Digest(Map<String, String> defaults) {
        this.defaults = defaults;
    }

    /** An object with nothing in it counts as absent, since protobuf sends many such. */
    public Digest add(Schema schema, Fields object) {
        for (Schema.Field field : schema.fields()) {
            if (object.has(field.name())) {
                add(field, object);
            }
        }
        return this;
    }

    private void add(Schema.Field field, Fields object) {
        String name = field.name();
        int start = text.length();
        int empty = text.append(name).append('(').length();
        switch (field.type()) {
            case TEXT -> addUnlessDefault(name, object.text(name));
            case INTEGER -> addUnlessDefault(name, Long.toString(object.number(name, 0)));
            case FLAG -> addUnlessDefault(name, Boolean.toString(object.flag(name)));
            case TEXTS, INTEGERS -> object.texts(name).forEach(this::add);
            case TEXT_MAP ->
                new TreeMap<>(object.textMap(name)).forEach((key, value) -> {
                    if (!"*".equals(defaults.get(key))) {
                        add(key).add(value);
                    }
                });
            case QUANTITIES ->
                new TreeMap<>(object.quantities(name))
                        .forEach((key, amount) ->
                                add(key).add(amount.stripTrailingZeros().toString()));
            case OBJECT -> add(requireNonNull(field.schema()), object.object(name));
            case OBJECTS ->
                object.objects(name)
                        .forEach(one -> add(requireNonNull(field.schema()), one).add(""));
            default -> throw new IllegalArgumentException(name + " has no digest");
        }
        if (text.length() == empty) {
            text.setLength(start);
        } else {
            text.append(')');
        }
    }

    private void addUnlessDefault(String name, String value) {
        if (!value.isEmpty() && !value.equals(defaults.get(name))) {
            add(value);
        }
    }

    public Digest add(String value) {
        text.append(value.length()).append(':').append(value);
        return this;
    }

    public long value() {
        try {
            MessageDigest sha = MessageDigest.getInstance("SHA-256");
            sha.update(KEY);
            return ByteBuffer.wrap(sha.digest(text.toString().getBytes(UTF_8))).getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has SHA-256", e);
        }
    }
}
