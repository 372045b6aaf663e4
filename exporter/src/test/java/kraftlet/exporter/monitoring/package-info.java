/** Tests the alert rules, runbooks, dashboards and queries that ship with the exporter, against the real programs. */
package kraftlet.exporter.monitoring;
