package kraftlet.exporter.model;

/** The owner reference that is marked as an object's controller. */
public record Owner(String kind, String name, String uid) {}
