package dev.sluice.desktop.feature.pipelines.source;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.feature.pipelines.graph.SourceJson;
import dev.sluice.desktop.feature.pipelines.preview.FileSample;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.connector.ConnectorViewModel;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.target.ConnectorType;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** Tests and samples a source that need not be saved. The newest request wins. */
public final class SourceTrialViewModel {
    /** What the last test or sample said. */
    public final ObjectProperty<List<Message>> findings = new SimpleObjectProperty<>(List.of());

    private final Workspace workspace;
    private final Supplier<ProjectRef> project;
    private BackgroundExecutor.Cancellable running = BackgroundExecutor.Cancellable.NONE;

    public SourceTrialViewModel(Workspace workspace, Supplier<ProjectRef> project) {
        this.workspace = workspace;
        this.project = project;
    }

    /** Why the user may not set up a source on such a connector; empty if they may. */
    public Optional<String> refusal(ConnectorType type) {
        if (type == ConnectorType.LOCAL_FOLDER && !workspace.rights().identity().owner()) {
            return Optional.of(
                    "Only the owner of this Sluice can set up or change a source on a folder of the runtime's machine.");
        }
        return Optional.empty();
    }

    public boolean mayTry() {
        return workspace.rights().may(SourceApi.TEST, project.get().toString());
    }

    /** {@code onOffer} gets the form of the source's connector, if the test found something to confirm there. */
    public void test(JsonNode source, Consumer<ConnectorViewModel> onOffer) {
        ProjectRef in = project.get();
        String connector = source.path(SourceJson.CONNECTOR).asText();
        start(
                "Trying the source…",
                workspace.request(SourceApi.TEST, new SourceApi.SourceTrial(in, source.deepCopy())),
                result -> findings.set(result.findings().stream()
                        .map(finding -> ConnectorViewModel.message(finding, "Open…", _ -> edit(in, connector, onOffer)))
                        .toList()));
    }

    public void sample(JsonNode source, Consumer<FileSample> onSample) {
        var trial = new SourceApi.SourceTrial(project.get(), source.deepCopy());
        start("Fetching a sample…", workspace.request(SourceApi.SAMPLE, trial, FileSample::new), sample -> {
            findings.set(List.of());
            onSample.accept(sample);
        });
    }

    /** Drops the findings and any request, since they are of a source that has changed or is no longer shown. */
    public void reset() {
        running.cancel();
        findings.set(List.of());
    }

    public BrowseViewModel browse(String connector) {
        return new BrowseViewModel(workspace, project.get(), connector);
    }

    public ConnectorViewModel newConnector() {
        return new ConnectorViewModel(workspace, project.get(), null);
    }

    private void edit(ProjectRef in, String name, Consumer<ConnectorViewModel> onLoaded) {
        workspace.perform(
                workspace.request(ConnectorApi.LIST, new CatalogApi.OfProject(in)),
                "The connector could not be read",
                all -> all.connectors().stream()
                        .filter(stored -> stored.name().equals(name))
                        .forEach(stored -> onLoaded.accept(new ConnectorViewModel(workspace, in, stored))));
    }

    private <T> void start(String progress, Callable<T> request, Consumer<T> onDone) {
        running.cancel();
        findings.set(List.of(new Message(Tone.INFO, progress)));
        running = workspace
                .background()
                .run(
                        request,
                        onDone,
                        why -> findings.set(List.of(Message.error(
                                why.flaws().isEmpty()
                                        ? why.message()
                                        : why.flaws().stream()
                                                .map(Flaw::message)
                                                .collect(Collectors.joining("\n"))))));
    }
}
