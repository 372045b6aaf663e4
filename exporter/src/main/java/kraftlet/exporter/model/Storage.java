package kraftlet.exporter.model;

import java.util.List;

/** What a claim asks for, or a volume offers. */
public record Storage(
        String className, String attributesClass, String volumeMode, List<String> accessModes, long bytes) {}
