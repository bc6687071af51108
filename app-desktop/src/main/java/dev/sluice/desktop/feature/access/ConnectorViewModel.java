package dev.sluice.desktop.feature.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.ConnectorApi.ConnectorInfo;
import dev.sluice.domain.model.name.Codes;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import dev.sluice.domain.target.Finding;
import java.util.List;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Tests and saves the connector that is being typed in. */
final class ConnectorViewModel {
    /** Null for a new connector. */
    final @Nullable ConnectorInfo stored;

    final StringProperty name;

    /** What the last test or refusal said. */
    final ObjectProperty<List<Message>> findings = new SimpleObjectProperty<>(List.of());

    /** The problems for which the runtime refused the definition. */
    final ObjectProperty<List<Flaw>> flaws = new SimpleObjectProperty<>(List.of());

    private final Workspace workspace;
    private final ProjectRef project;
    private final AsyncAction sending;

    ConnectorViewModel(Workspace workspace, ProjectRef project, @Nullable ConnectorInfo stored) {
        this.workspace = workspace;
        this.project = project;
        this.stored = stored;
        name = new SimpleStringProperty(stored == null ? "" : stored.name());
        sending = workspace.requests().action();
    }

    ReadOnlyBooleanProperty busy() {
        return sending.busy();
    }

    void test(ObjectNode definition) {
        String wanted = name.get().isBlank() ? "the-connector" : name.get().strip();
        flaws.set(List.of());
        findings.set(List.of(new Message(Tone.INFO, "Trying the connection…")));
        sending.run(
                workspace.request(ConnectorApi.TEST, new ConnectorApi.Trial(project, wanted, definition)),
                result -> findings.set(result.findings().stream()
                        .map(ConnectorViewModel::message)
                        .toList()),
                this::refused);
    }

    void save(ObjectNode definition, Runnable onSaved) {
        String wanted = name.get().strip();
        if (!Codes.isPipelineCode(wanted)) {
            findings.set(List.of(Message.error("The name must be " + Codes.PIPELINE_RULE + ".")));
            return;
        }
        var connector = new ConnectorApi.Definition(project, wanted, definition);
        sending.run(
                workspace.request(stored == null ? ConnectorApi.CREATE : ConnectorApi.SAVE, connector),
                _ -> {
                    onSaved.run();
                    workspace.requests().refresh();
                },
                this::refused);
    }

    void cancel(boolean edited, Runnable close) {
        if (edited) {
            String consequence = "What you typed into this connector is not saved.";
            workspace.dialogs().confirmLoss("Discard your changes?", consequence, "Discard", close);
        } else {
            close.run();
        }
    }

    private void refused(TaskError why) {
        flaws.set(why.flaws());
        String listed = why.flaws().stream().map(Flaw::message).collect(Collectors.joining("\n"));
        findings.set(List.of(Message.error(why.flaws().isEmpty() ? why.message() : listed)));
    }

    private static Message message(Finding finding) {
        Tone tone = switch (finding.level()) {
            case GOOD -> Tone.SUCCESS;
            case NOTE -> Tone.WARNING;
            case FAULT -> Tone.DANGER;
        };
        return new Message(tone, finding.message());
    }
}
