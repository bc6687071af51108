package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.ui.TextPrompt;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.connector.ConnectorViewModel;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.ConnectorApi.ConnectorInfo;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.KeyApi.KeyInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The API keys and the connectors of the selected project. */
final class ProjectViewModel {
    private static final Comparator<KeyInfo> WORKING_AND_NEW_FIRST = Comparator.comparing(
                    (KeyInfo key) -> key.revokedAt() != null)
            .thenComparing(KeyInfo::createdAt, Comparator.reverseOrder());

    final Loader<List<KeyInfo>> keys;
    final Loader<List<ConnectorInfo>> connectors;

    private final Workspace workspace;
    private CatalogApi.@Nullable Project project;

    ProjectViewModel(Workspace workspace, ObservableValue<@Nullable Tenant> selected) {
        this.workspace = workspace;
        keys = workspace.polling(3);
        connectors = workspace.polling(3);
        selected.subscribe(tenant -> show(tenant == null ? null : tenant.project()));
    }

    void createKey(Consumer<NewKeyViewModel> onCreated) {
        CatalogApi.Project owner = project();
        String help =
                "Say what will use it, such as \"checkout service\". Give each program its own key, so that you can revoke one alone.";
        workspace.ask(
                new TextPrompt("New API key for " + owner.name(), "Name", "", help, "Create key"),
                name -> workspace.request(
                        KeyApi.CREATE, new KeyApi.NewKey(owner.project(), name.isEmpty() ? null : name)),
                created -> {
                    keys.refresh();
                    onCreated.accept(new NewKeyViewModel(workspace, created.key(), owner.pipelines()));
                });
    }

    void revoke(KeyInfo key) {
        String use = key.lastUsedAt() == null
                ? "It has never been used."
                : "It was last used " + Formats.ago(key.lastUsedAt()) + ".";
        String consequence = use
                + " The next request with it is refused, and it cannot be brought back. Events that it has sent are still delivered.";
        var request = workspace.request(KeyApi.REVOKE, new KeyApi.OfKey(key.id()));
        Runnable revoke = () -> workspace.perform(request, "The key was not revoked", _ -> keys.refresh());
        workspace.dialogs().confirmLoss("Revoke " + title(key) + "?", consequence, "Revoke key", revoke);
    }

    /** The form of a stored connector, or with null, of a new one. */
    ConnectorViewModel edit(@Nullable ConnectorInfo stored) {
        return new ConnectorViewModel(workspace, project().project(), stored);
    }

    void delete(ConnectorInfo connector) {
        String consequence =
                "No pipeline uses it now. Its secrets are lost, and a version that used it cannot be rolled back to until it is made again.";
        var request = workspace.request(
                ConnectorApi.DELETE, new ConnectorApi.OfConnector(project().project(), connector.name()));
        Runnable delete = () -> workspace.perform(request, "The connector was not deleted", _ -> connectors.refresh());
        workspace.dialogs().confirmLoss("Delete " + connector.name() + "?", consequence, "Delete connector", delete);
    }

    static String title(KeyInfo key) {
        return Objects.requireNonNullElse(key.name(), "the key " + key.id());
    }

    private CatalogApi.Project project() {
        return Objects.requireNonNull(project, "These actions are offered only while a project is selected");
    }

    private void show(CatalogApi.@Nullable Project next) {
        if (next == null) {
            keys.clear();
            connectors.clear();
        } else if (project == null || !project.projectId().equals(next.projectId())) {
            var request = new CatalogApi.OfProject(next.project());
            keys.load(() -> workspace.api().call(KeyApi.LIST, request).keys().stream()
                    .sorted(WORKING_AND_NEW_FIRST)
                    .toList());
            connectors.load(workspace.request(ConnectorApi.LIST, request, ConnectorApi.Connectors::connectors));
        }
        project = next;
    }
}
