package kraftlet.exporter.source.budget;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.function.ToLongFunction;
import kraftlet.exporter.model.Constraints;
import kraftlet.exporter.model.Pod;
import kraftlet.exporter.model.PodSpec;
import kraftlet.exporter.model.Uid;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the memory that a record of the model takes. It walks the records' fields, so that a field that is added
 * later is bounded too.
 */
final class Footprint {
    /** From this size on, a value is worth accounting for by itself. */
    static final long LARGE = 1 << 10;

    private static final int HEADER = 16;
    private static final int STRING = 40;
    private static final int REFERENCE = 4;
    private static final int MAP_ENTRY = 16;

    private static final ClassValue<Field[]> REFERENCES = new ClassValue<>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
            List<Field> references = new ArrayList<>();
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
                    field.setAccessible(true);
                    references.add(field);
                }
            }
            return references.toArray(Field[]::new);
        }
    };

    private final ObjLongConsumer<Object> large;
    private final @Nullable ToLongFunction<Record> template;
    private long inLargeParts;

    private Footprint(ObjLongConsumer<Object> large, @Nullable ToLongFunction<Record> template) {
        this.large = large;
        this.template = template;
    }

    /** In bytes, as if it shared nothing. */
    static long of(@Nullable Object value) {
        return of(value, (part, bytes) -> {});
    }

    /**
     * The same. {@code large} is told each large value in it, with the bytes that it takes besides the large values inside
     * it. Replicas share those values, so the caller can count each once.
     */
    static long of(@Nullable Object value, ObjLongConsumer<Object> large) {
        Footprint footprint = new Footprint(large, null);
        return footprint.part(value) + footprint.inLargeParts;
    }

    /** The same of a whole object, but a pod's constraints and spec are left to {@code template}, which may know them. */
    static long ofObject(Record object, ObjLongConsumer<Object> large, ToLongFunction<Record> template) {
        Footprint footprint = new Footprint(large, template);
        return footprint.fields(object) + footprint.inLargeParts;
    }

    private long part(@Nullable Object value) {
        if (value == null) {
            return 0;
        }
        if (template != null && (value instanceof Constraints || value instanceof PodSpec)) {
            inLargeParts += template.applyAsLong((Record) value);
            return 0;
        }
        long bytes = size(value);
        if (bytes < LARGE) {
            return bytes;
        }
        large.accept(value, bytes);
        inLargeParts += bytes;
        return 0;
    }

    private long size(Object value) {
        if (value instanceof String text) {
            return text.isEmpty() ? 0 : STRING + text.length();
        }
        // Their decoders clip these, so each object's allowance covers them.
        if (value instanceof Instant || value instanceof Enum || value instanceof Uid || value instanceof Pod.Lineage) {
            return 0;
        }
        if (value instanceof Record record) {
            return fields(record);
        }
        long bytes = HEADER;
        if (value instanceof Collection<?> elements) {
            if (elements.isEmpty()) {
                return 0;
            }
            for (Object element : elements) {
                bytes += REFERENCE + part(element);
            }
        } else if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                bytes += MAP_ENTRY + part(entry.getKey()) + part(entry.getValue());
            }
        }
        return bytes;
    }

    private long fields(Record record) {
        long bytes = HEADER;
        try {
            for (Field field : REFERENCES.get(record.getClass())) {
                bytes += REFERENCE + part(field.get(record));
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot read " + record.getClass(), e);
        }
        return bytes;
    }
}
