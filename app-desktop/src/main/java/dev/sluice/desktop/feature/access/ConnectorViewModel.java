package dev.sluice.desktop.feature.access;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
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

    final Submission submission;
    private final Workspace workspace;
    private final ProjectRef project;

    ConnectorViewModel(Workspace workspace, ProjectRef project, @Nullable ConnectorInfo stored) {
        this.workspace = workspace;
        this.project = project;
        this.stored = stored;
        name = new SimpleStringProperty(stored == null ? "" : stored.name());
        submission = new Submission(workspace);
    }

    void test(ObjectNode definition) {
        String wanted = name.get().isBlank() ? "the-connector" : name.get().strip();
        flaws.set(List.of());
        findings.set(List.of(new Message(Tone.INFO, "Trying the connection…")));
        submission.send(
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
        submission.send(
                workspace.request(stored == null ? ConnectorApi.CREATE : ConnectorApi.SAVE, connector),
                _ -> {
                    onSaved.run();
                    workspace.requests().refresh();
                },
                this::refused);
    }

    void cancel(boolean edited, Runnable close) {
        String consequence = "What you typed into this connector is not saved.";
        workspace.dialogs().confirmLossIf(edited, "Discard your changes?", consequence, "Discard", close);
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
