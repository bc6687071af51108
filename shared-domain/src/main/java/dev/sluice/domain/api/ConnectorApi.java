package dev.sluice.domain.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.domain.api.CatalogApi.OfProject;
import dev.sluice.domain.api.Endpoint.None;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.target.ConnectorType;
import dev.sluice.domain.target.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A project's connectors. Secrets are write-only: a reply has a placeholder such as {@code ${SHOP_PASSWORD}} for each,
 * and a definition that is sent back with that placeholder keeps the stored secret.
 */
public final class ConnectorApi {
    public static final Endpoint<OfProject, Connectors> LIST = Endpoint.get(
            "/projects/{project}/connectors",
            "List a project's connectors, without their secrets",
            OfProject.class,
            Connectors.class);
    public static final Endpoint<Definition, ConnectorInfo> CREATE = Endpoint.post(
            "/projects/{project}/connectors/{name}",
            "Create a connector; a conflict if the name is taken",
            Definition.class,
            ConnectorInfo.class);
    public static final Endpoint<Definition, ConnectorInfo> SAVE = Endpoint.put(
            "/projects/{project}/connectors/{name}",
            "Create or change a connector",
            Definition.class,
            ConnectorInfo.class);
    public static final Endpoint<OfConnector, None> DELETE = Endpoint.delete(
            "/projects/{project}/connectors/{name}",
            "Delete a connector that no pipeline uses",
            OfConnector.class,
            None.class);
    public static final Endpoint<Trial, Findings> TEST = Endpoint.post(
            "/projects/{project}/connectors/{name}/test",
            "Try a connector, as stored or as given, and deliver nothing",
            Trial.class,
            Findings.class);

    private ConnectorApi() {}

    public record OfConnector(ProjectRef project, String name) {}

    /** Flaws point into {@code definition}. */
    public record Definition(ProjectRef project, String name, JsonNode definition) {
        @Override
        public String toString() {
            return name;
        }
    }

    public record Trial(
            ProjectRef project, String name, @Nullable JsonNode definition) {
        @Override
        public String toString() {
            return name;
        }
    }

    /** The project's own, and then the built-in ones. */
    public record Connectors(List<ConnectorInfo> connectors) {}

    /** {@code secrets} are the JSON pointers of the placeholders in {@code definition}. */
    public record ConnectorInfo(
            String name, ConnectorType type, JsonNode definition, List<String> secrets, List<PipelineRef> usedBy) {}

    public record Findings(List<Finding> findings) {}
}
