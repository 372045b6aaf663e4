package kraftlet.exporter.model;

/** A volume as its CSI driver knows it. An in-tree cloud disk is given under the driver that it migrated to. */
public record CsiVolume(String driver, String handle) {}
