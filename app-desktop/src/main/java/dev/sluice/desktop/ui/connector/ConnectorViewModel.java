package dev.sluice.desktop.ui.connector;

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
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Tests and saves the connector that is being typed in. */
public final class ConnectorViewModel {
    /** No key is as long, so a larger file was chosen by mistake. */
    private static final int LARGEST_KEY_FILE = 64 * 1024;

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

    public ConnectorViewModel(Workspace workspace, ProjectRef project, @Nullable ConnectorInfo stored) {
        this.workspace = workspace;
        this.project = project;
        this.stored = stored;
        name = new SimpleStringProperty(stored == null ? "" : stored.name());
        submission = new Submission(workspace);
    }

    /** {@code onConfirmed} gets a value that the test offered, once the user has confirmed it. */
    void test(ObjectNode definition, Consumer<Finding.Offer> onConfirmed) {
        String wanted = name.get().isBlank() ? "the-connector" : name.get().strip();
        flaws.set(List.of());
        findings.set(List.of(new Message(Tone.INFO, "Trying the connection…")));
        submission.send(
                workspace.request(ConnectorApi.TEST, new ConnectorApi.Trial(project, wanted, definition)),
                result -> findings.set(result.findings().stream()
                        .map(finding -> message(finding, "Confirm", onConfirmed))
                        .toList()),
                this::refused);
    }

    void save(ObjectNode definition, Consumer<ConnectorInfo> onSaved) {
        String wanted = name.get().strip();
        if (!Codes.isPipelineCode(wanted)) {
            findings.set(List.of(Message.error("The name must be " + Codes.PIPELINE_RULE + ".")));
            return;
        }
        var connector = new ConnectorApi.Definition(project, wanted, definition);
        submission.send(
                workspace.request(stored == null ? ConnectorApi.CREATE : ConnectorApi.SAVE, connector),
                saved -> {
                    onSaved.accept(saved);
                    workspace.requests().refresh();
                },
                this::refused);
    }

    /** Asks for a key's file, and hands on its name and its text. */
    void chooseKeyFile(BiConsumer<String, String> onRead) {
        workspace.choosers().openFile("Choose the key's file").ifPresent(file -> {
            String fileName = String.valueOf(file.getFileName());
            submission.send(
                    () -> readKey(file),
                    text -> {
                        findings.set(List.of());
                        onRead.accept(fileName, text);
                    },
                    this::refused);
        });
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

    private static String readKey(Path file) throws IOException {
        String notAKey = file.getFileName() + " holds no private key. Choose the key's own file, such as id_ed25519.";
        if (Files.size(file) > LARGEST_KEY_FILE) {
            throw new IOException(notAKey);
        }
        String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        if (text.strip().lines().count() < 2) {
            throw new IOException(notAKey);
        }
        return text;
    }

    /** If the finding offers a value, the message shows it, and has a button named {@code verb}. */
    public static Message message(Finding finding, String verb, Consumer<Finding.Offer> onOffer) {
        Tone tone = switch (finding.level()) {
            case GOOD -> Tone.SUCCESS;
            case NOTE -> Tone.WARNING;
            case FAULT -> Tone.DANGER;
        };
        Finding.Offer offer = finding.offer();
        if (offer == null) {
            return new Message(tone, finding.message());
        }
        String shown = finding.message().contains(offer.value()) ? "" : "\n" + offer.value();
        return new Message(tone, finding.message() + shown, verb, () -> onOffer.accept(offer));
    }
}
