package dev.sluice.desktop.feature.files.receipt;

import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.ResultsSheet;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.ListCells;
import dev.sluice.desktop.ui.control.PropertyGrid;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.form.CollapsibleFileOptions;
import dev.sluice.desktop.ui.question.QuestionPrompt;
import dev.sluice.desktop.ui.question.QuestionSheet;
import dev.sluice.desktop.ui.question.ReadingNotes;
import dev.sluice.desktop.ui.question.ReadingNotesView;
import dev.sluice.desktop.ui.question.RememberedAnswersSheet;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.RunApi.Hold;
import dev.sluice.domain.api.RunApi.Line;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.format.spi.Question;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.raw.RawKeys;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One receipt: what became of the records, why, how the file was read, and a line for each file in it. */
final class ReceiptView {
    private static final int LINES_IN_VIEW = 6;
    private static final String RESUME_HELP =
            "The run goes on with the pipeline's current version, however many records fail.";
    private static final String PARTITIONS_HELP =
            "The run goes on with the pipeline's current version, however many partitions it makes.";
    private static final String RUN_AGAIN_HELP =
            "The file is read again with the pipeline's current version. Failures that now pass are resolved."
                    + " Databases and object stores ignore the rows that they have; HTTP and Slack targets get them again.";

    @FXML
    StatePane states;

    @FXML
    Label name;

    @FXML
    StackPane status;

    @FXML
    HBox buttons;

    @FXML
    Label read;

    @FXML
    Label delivered;

    @FXML
    Label filtered;

    @FXML
    Label failed;

    @FXML
    ProgressBar progress;

    @FXML
    Callout reason;

    @FXML
    VBox question;

    @FXML
    Label questionTitle;

    @FXML
    Label questionDetail;

    @FXML
    Button answer;

    @FXML
    Callout notes;

    @FXML
    ReadingNotesView readingNotes;

    @FXML
    PropertyGrid facts;

    @FXML
    VBox files;

    @FXML
    Label filesTitle;

    @FXML
    Button allFiles;

    @FXML
    VBox fewLines;

    @FXML
    ListView<Line> manyLines;

    private final Workspace workspace;
    private final ReceiptsViewModel model;
    private final Button failures = Buttons.primary("", () -> {});
    private List<Object> buttonsMadeFor = List.of();

    ReceiptView(Workspace workspace, ReceiptsViewModel model) {
        this.workspace = workspace;
        this.model = model;
        Fxml.load(this);
        answer.setOnAction(_ -> model.open.value().ifPresent(this::ask));
        answer.disableProperty().bind(model.asking.busy);
        allFiles.setOnAction(_ -> model.showAllFiles());
        manyLines.setCellFactory(_ -> ListCells.of(line -> line(line, false)));
        states.watch(model.open, "the receipt");
        model.open.onValue(this::show);
    }

    private void show(Receipt receipt) {
        name.setText(RunLabels.name(receipt));
        status.getChildren().setAll(RunLabels.badge(receipt.status()));
        read.setText(Formats.count(receipt.read()));
        delivered.setText(Formats.count(receipt.delivered()));
        filtered.setText(Formats.count(receipt.filtered()));
        failed.setText(Formats.count(receipt.failed()));
        (receipt.failed() > 0 ? Tone.DANGER : Tone.NEUTRAL).applyTo(failed);
        (receipt.delivered() > 0 && receipt.status() != Status.HELD ? Tone.SUCCESS : Tone.NEUTRAL).applyTo(delivered);
        Layouts.show(progress, receipt.status().isActive());
        progress.setProgress(receipt.bytes() == 0 ? 0 : (double) receipt.bytesRead() / receipt.bytes());
        reason.showIfAny(
                RunLabels.tone(receipt.status()), RunLabels.question(receipt) == null ? receipt.reason() : null);
        showQuestion(receipt);
        readingNotes.show(readingNotes(receipt));
        notes.showIfAny(Tone.INFO, String.join("\n", receipt.notes()));
        failures.setText("Show " + Formats.count(receipt.failed(), "failure"));
        Layouts.show(failures, receipt.failed() > 0 && receipt.pipeline() != null);
        showLines(receipt);
        // The buttons are rebuilt only when they change, so that a refresh loses no click and no focus.
        List<Object> state = Arrays.asList(
                receipt.runId(),
                receipt.status(),
                receipt.hold(),
                receipt.publisherToken(),
                receipt.pipelineVersion(),
                detected(receipt),
                receipt.endedAt());
        if (!state.equals(buttonsMadeFor)) {
            buttonsMadeFor = state;
            showButtons(receipt);
            showFacts(receipt);
        }
    }

    private void showQuestion(Receipt receipt) {
        Question asked = RunLabels.question(receipt);
        Layouts.show(question, asked != null);
        if (asked != null) {
            questionTitle.setText(asked.title());
            questionDetail.setText(RunLabels.holdDetail(receipt));
            answer.setText(QuestionPrompt.openingVerb(asked));
        }
    }

    private void ask(Receipt receipt) {
        model.loadQuestion(receipt, prompt -> {
            var submission = new Submission(workspace);
            workspace
                    .dialogs()
                    .open(QuestionSheet.of(
                            prompt, submission, given -> model.restart(receipt, Json.tree(given), submission)));
        });
    }

    private static ReadingNotes readingNotes(Receipt receipt) {
        boolean one = isOneFile(receipt);
        return ReadingNotes.ofAll(receipt.files().stream()
                .map(line -> ReadingNotes.of(
                        one ? "" : name(line),
                        line.leftOut(),
                        line.newColumns(),
                        line.absentColumns(),
                        line.unreadParts()))
                .toList());
    }

    private static String name(Line line) {
        return line.entry() == null ? RawKeys.fileName(line.file()) : line.entry();
    }

    private void showButtons(Receipt receipt) {
        PipelineRef pipeline = receipt.pipeline();
        if (pipeline != null) {
            failures.setOnAction(_ -> workspace.navigator().go(Place.failuresOfRun(pipeline, receipt.runId())));
        }
        buttons.getChildren().setAll(failures);
        if (pipeline != null
                && receipt.delivered() > 0
                && !receipt.status().isActive()
                && workspace.rights().may(ResultApi.LATEST, pipeline)) {
            addButton("See the records", () -> ResultsSheet.open(workspace, pipeline));
        }
        if (receipt.hold() == Hold.PIPELINE) {
            if (workspace.rights().may(Section.PIPELINES.route(), pipeline)) {
                addButton("Open the pipeline", () -> workspace.navigator().go(Place.of(Section.PIPELINES, pipeline)));
            }
        } else if (receipt.status() == Status.HELD) {
            addButton(
                    "Resume…",
                    () -> askToRestart(
                            receipt, "Resume", receipt.hold() == Hold.PARTITIONS ? PARTITIONS_HELP : RESUME_HELP));
        }
        if (receipt.status().hasEnded()) {
            addButton("Run again…", () -> askToRestart(receipt, "Run again", RUN_AGAIN_HELP));
        } else {
            addButton("Cancel run…", () -> model.cancelRun(receipt));
        }
    }

    private void addButton(String text, Runnable action) {
        buttons.getChildren().add(Buttons.plain(text, action));
    }

    private void askToRestart(Receipt receipt, String verb, String help) {
        var options = new CollapsibleFileOptions();
        var submission = new Submission(workspace);

        Button restart = Buttons.primary(verb, () -> model.restart(receipt, options.options(), submission));
        restart.disableProperty().bind(submission.busy);
        var content = new VBox(12, Labels.paragraph(help), new Callout().bind(submission.message), options);
        var sheet = new Sheet(verb + ": " + RunLabels.name(receipt), content, restart);
        sheet.setPrefWidth(600);
        submission.onAccepted(sheet::close);
        workspace.dialogs().open(sheet);
    }

    private void showFacts(Receipt receipt) {
        facts.clear();
        if (receipt.pipeline() != null) {
            facts.put(
                    "Pipeline",
                    Formats.path(receipt.pipeline())
                            + (receipt.pipelineVersion() == null ? "" : ", version " + receipt.pipelineVersion()));
        }
        facts.put("Read as", detected(receipt));
        PipelineRef pipeline = receipt.pipeline();
        if (pipeline != null) {
            facts.put(
                    "Answers",
                    Buttons.link(
                            "What the pipeline remembers", () -> RememberedAnswersSheet.open(workspace, pipeline)));
        }
        String took = receipt.startedAt() == null || receipt.endedAt() == null
                ? ""
                : ", took " + Formats.duration(Duration.between(receipt.startedAt(), receipt.endedAt()));
        facts.put("Arrived", Formats.fullTime(receipt.createdAt()) + took);
        facts.put("Size", Formats.bytes(receipt.bytes()));
        facts.putCopyable("Publisher token", receipt.publisherToken());
        facts.putCopyable("Object", receipt.file());
        facts.putCopyable("Run id", receipt.runId());
    }

    private void showLines(Receipt receipt) {
        List<Line> lines = isOneFile(receipt) ? List.of() : receipt.files();
        Layouts.show(files, !lines.isEmpty());
        filesTitle.setText(Formats.count(receipt.fileCount(), "file"));
        Layouts.show(allFiles, lines.size() < receipt.fileCount());
        boolean few = lines.size() <= LINES_IN_VIEW;
        fewLines.getChildren()
                .setAll(few ? lines.stream().map(line -> line(line, true)).toList() : List.of());
        Layouts.show(manyLines, !few);
        if (!manyLines.getItems().equals(lines)) {
            manyLines.getItems().setAll(lines);
        }
    }

    private static boolean isOneFile(Receipt receipt) {
        return receipt.fileCount() == 1
                && receipt.files().stream()
                        .allMatch(line -> line.entry() == null && line.file().equals(receipt.file()));
    }

    private static @Nullable String detected(Receipt receipt) {
        return isOneFile(receipt) && !receipt.files().isEmpty()
                ? receipt.files().getFirst().detected()
                : null;
    }

    /** Without {@code wrap}, the line has a fixed height and its tooltip has the rest. */
    private static Node line(Line line, boolean wrap) {
        Label name = Labels.name(name(line));
        name.setTooltip(new Tooltip(line.file() + (line.entry() == null ? "" : " › " + line.entry())));
        String counts = line.read() == 0
                ? null
                : RunLabels.counts(line.read(), line.delivered(), line.filtered(), line.failed());
        String text = Stream.of(counts, line.reason(), line.detected())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("  ·  "));
        Label detail = wrap ? Labels.paragraph(text, "small-print") : Labels.of(text, "small-print");
        detail.setTooltip(new Tooltip(text));
        var box = new VBox(2, Layouts.row(name, Layouts.spacer(), RunLabels.badge(line.status())), detail);
        box.getStyleClass().add("file-line");
        return box;
    }
}
