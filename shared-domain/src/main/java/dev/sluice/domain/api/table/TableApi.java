package dev.sluice.domain.api.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.model.name.ProjectRef;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A project's reference tables, in which the step {@code lookup} finds values. */
public final class TableApi {
    public static final Endpoint<CatalogApi.OfProject, Tables> LIST = Endpoint.get(
            "/projects/{project}/tables",
            "List a project's reference tables",
            CatalogApi.OfProject.class,
            Tables.class);
    public static final Endpoint<OfVersion, Content> SHOW =
            Endpoint.get("/projects/{project}/tables/{name}", "Read a reference table", OfVersion.class, Content.class);
    public static final Endpoint<NewContent, Saved> PUT = Endpoint.put(
            "/projects/{project}/tables/{name}",
            "Create a reference table, or give it a new version",
            NewContent.class,
            Saved.class);
    public static final Endpoint<OfTable, Table> REMOVE = Endpoint.delete(
            "/projects/{project}/tables/{name}",
            "Remove a reference table that no pipeline uses",
            OfTable.class,
            Table.class);

    private TableApi() {}

    public record OfTable(ProjectRef project, String name) {}

    /** Without a version, the current one. */
    public record OfVersion(
            ProjectRef project, String name, @Nullable Integer version) {}

    /** {@code content} has {@code key}, {@code columns} and {@code rows}, as in a bundle. */
    public record NewContent(ProjectRef project, String name, JsonNode content) {}

    /** One version of a table. {@code usedBy} has the codes of the pipelines that read the table now. */
    public record Table(
            String name,
            int version,
            String key,
            List<String> columns,
            int rows,
            String author,
            Instant savedAt,
            List<String> usedBy) {}

    /** In the order of their names. */
    public record Tables(List<Table> tables) {}

    public record Content(Table table, JsonNode content) {}

    /** Content that equals the current version's makes no new one. */
    public record Saved(Table table, boolean changed) {}
}
