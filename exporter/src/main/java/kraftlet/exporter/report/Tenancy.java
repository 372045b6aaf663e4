package kraftlet.exporter.report;

/** Whose an instance is, in the names that its owner knows. Those after the project are empty if it has none. */
public record Tenancy(String runtime, String project, String location, String workload, String upstreamNamespace) {
    public boolean hasNamesBeyondProject() {
        return !location.isEmpty() || !workload.isEmpty() || !upstreamNamespace.isEmpty();
    }
}
