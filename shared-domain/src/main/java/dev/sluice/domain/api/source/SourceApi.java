package dev.sluice.domain.api.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.json.LowerCaseCode;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.ConnectorType;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The folders, servers and databases that pipelines fetch from. */
public final class SourceApi {
    public static final Endpoint<Scope, Sources> LIST =
            Endpoint.get("/sources", "List sources, with their last and next pulls", Scope.class, Sources.class);
    public static final Endpoint<PullRequest, Sources> PULL = Endpoint.post(
            "/pipelines/{pipeline}/pulls", "Ask a pipeline's sources to pull now", PullRequest.class, Sources.class);
    public static final Endpoint<RunQuery, RunIds> RUNS = Endpoint.get(
            "/pipelines/{pipeline}/pulled-runs",
            "List the runs of a pipeline's sources that are at work, held or new",
            RunQuery.class,
            RunIds.class);
    public static final Endpoint<NewCursor, SourceInfo> SET_CURSOR = Endpoint.put(
            "/pipelines/{pipeline}/sources/{source}/cursor",
            "Set a source's cursor, so that the next pull starts there",
            NewCursor.class,
            SourceInfo.class);
    public static final Endpoint<SourceTrial, ConnectorApi.Findings> TEST = Endpoint.post(
            "/projects/{project}/source-test",
            "Try a source, which need not be saved, and fetch nothing",
            SourceTrial.class,
            ConnectorApi.Findings.class);
    public static final Endpoint<Browsing, Listing> BROWSE = Endpoint.post(
            "/projects/{project}/connectors/{name}/browse",
            "List a connector's folders and files, its tables, or a table's columns",
            Browsing.class,
            Listing.class);
    public static final Endpoint<SourceTrial, SourceSample> SAMPLE = Endpoint.post(
            "/projects/{project}/source-sample",
            "Fetch a file, or the first rows, of a source that need not be saved",
            SourceTrial.class,
            SourceSample.class);

    private SourceApi() {}

    /** With neither, every source that the caller may see. */
    public record Scope(
            @Nullable ProjectRef project, @Nullable PipelineRef pipeline) {}

    /** {@code source} is null for all. */
    public record PullRequest(
            PipelineRef pipeline, @Nullable String source) {}

    /** With {@code since}, the runs that were made from then on are listed too. */
    public record RunQuery(
            PipelineRef pipeline,
            @Nullable String source,
            @Nullable Instant since) {}

    /** Oldest first. */
    public record RunIds(List<String> runIds) {}

    /** {@code cursor} is null to start from the beginning. */
    public record NewCursor(
            PipelineRef pipeline, String source, @Nullable String cursor) {}

    /** {@code definition} is an entry of a pipeline's {@code sources}. Flaws point into it. */
    public record SourceTrial(ProjectRef project, JsonNode definition) {}

    /** {@code path} is that of an {@link Item}, or null for the top. */
    public record Browsing(
            ProjectRef project, String name, @Nullable String path) {}

    public record Sources(List<SourceInfo> sources) {}

    /**
     * One source.
     *
     * @param place its folder or table, for people
     * @param pulling whether a pull is under way, or has been asked for
     * @param nextPull null while the pipeline is inactive. Once a pull is asked for, it is the time of the request, and
     *     the first {@code lastPull} that started no earlier is the answer
     */
    public record SourceInfo(
            PipelineRef pipeline,
            String id,
            String connector,
            ConnectorType type,
            String place,
            boolean pulling,
            @Nullable LastPull lastPull,
            @Nullable Instant nextPull,
            @Nullable String cursor) {}

    /**
     * The latest pull that has ended.
     *
     * @param runs how many runs it made
     * @param error why it failed; null if it did not
     * @param comeBackAt when it wants another pull, as for a file that was still being written
     */
    public record LastPull(
            Instant startedAt,
            Instant endedAt,
            long runs,
            @Nullable String error,
            @Nullable Instant comeBackAt) {
        public LastPull(Instant startedAt, Instant endedAt, long runs, @Nullable String error) {
            this(startedAt, endedAt, runs, error, null);
        }
    }

    /** {@code more} says that the list was cut short. */
    public record Listing(@Nullable String path, List<Item> items, boolean more) {}

    /** {@code detail} is a column's type. */
    public record Item(
            String name,
            String path,
            ItemKind kind,
            @Nullable Long bytes,
            @Nullable Instant modified,
            @Nullable String detail) {}

    public enum ItemKind implements LowerCaseCode {
        FOLDER,
        FILE,
        TABLE,
        COLUMN
    }

    /** A file as the pipeline would get it, in Base64. */
    public record SourceSample(String name, String content) {}
}
