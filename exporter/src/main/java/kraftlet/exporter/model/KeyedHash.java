package kraftlet.exporter.model;

import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Hash codes for the parts of a pod that become keys of indexes and caches. Strings with one {@code hashCode} are easy
 * to write, and thousands of them in one pod would make each such table quadratic. These depend on a random key.
 */
final class KeyedHash {
    private static final long KEY = ThreadLocalRandom.current().nextLong();

    private KeyedHash() {}

    static int hashCode(String text) {
        long hash = KEY;
        for (int i = 0; i < text.length(); i++) {
            hash = mix(hash, text.charAt(i));
        }
        return (int) hash;
    }

    static int hashCode(long first, long second) {
        return (int) mix(mix(mix(KEY, first), second), KEY);
    }

    private static long mix(long hash, long more) {
        long product = (hash ^ more) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }

    static int hashCode(List<String> texts) {
        int hash = 1;
        for (int i = 0; i < texts.size(); i++) {
            hash = 31 * hash + hashCode(texts.get(i));
        }
        return hash;
    }
}
