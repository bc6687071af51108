package dev.sluice.desktop.feature.failures.replay;

import dev.sluice.desktop.feature.failures.common.RateLimitField;
import dev.sluice.desktop.feature.failures.common.TableScrolling;
import dev.sluice.desktop.feature.failures.replay.ReplayOutcomesViewModel.OutcomeRow;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tabs;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.JobStatus;
import dev.sluice.domain.api.ReplayApi.RecordOutcome;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.TableView;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Every replay of the pipeline, and below, the chosen one with each record's outcome. */
public final class ReplayJobsView {
    @FXML
    StatePane state;

    @FXML
    TableView<Job> jobs;

    @FXML
    Label headline;

    @FXML
    HBox actions;

    @FXML
    RateLimitField rate;

    @FXML
    Label facts;

    @FXML
    Callout reason;

    @FXML
    Tabs tabs;

    @FXML
    StatePane outcomesState;

    @FXML
    TableView<OutcomeRow> outcomes;

    private final Parent root;
    private final ReplayOutcomesViewModel outcomesModel;
    private final ReplayJobButtons buttons;
    private final Map<RecordOutcome, ToggleButton> outcomeTabs = new EnumMap<>(RecordOutcome.class);
    private final ToggleButton everyOutcome;
    private @Nullable Job shown;

    /** {@code onMessage} is given the message id and the source of a record whose failure the user wants to see. */
    public ReplayJobsView(
            ReplayJobsViewModel model, ReplayOutcomesViewModel outcomesModel, BiConsumer<String, String> onMessage) {
        root = Fxml.load(this);
        this.outcomesModel = outcomesModel;
        buttons = new ReplayJobButtons(model, _ -> rate.value());
        actions.getChildren().add(buttons);
        everyOutcome = tabs.add("All");
        for (RecordOutcome outcome : List.of(
                RecordOutcome.DELIVERED,
                RecordOutcome.FAILED,
                RecordOutcome.FILTERED,
                RecordOutcome.SKIPPED,
                RecordOutcome.PENDING)) {
            outcomeTabs.put(outcome, tabs.add(ReplayJobLabels.name(outcome)));
        }
        tabs.onChoice(this::show);
        fillJobs();
        fillOutcomes(onMessage);
        TableScrolling.onNearEnd(jobs, model::loadMore);
        model.all.subscribe(now -> {
            boolean hasNewJob = !now.isEmpty()
                    && jobs.getItems().stream()
                            .noneMatch(job -> job.id().equals(now.getFirst().id()));
            Lists.update(jobs, now, Job::id);
            if (hasNewJob) {
                jobs.getSelectionModel().clearAndSelect(0);
            }
            show();
        });
        jobs.getSelectionModel().selectedItemProperty().addListener((_, _, _) -> show());
        state.watch(model.jobs, "the replays", now -> now.isEmpty() ? noJobs() : null);
    }

    public Parent root() {
        return root;
    }

    private void fillJobs() {
        Columns.fill(
                jobs,
                List.of(
                        Columns.time("Started", Job::createdAt),
                        Columns.fixed(Columns.node("Status", 124, ReplayJobLabels::badge)),
                        Columns.text("What", 360, ReplayJobLabels::change),
                        Columns.number("Records", 88, job -> Formats.count(job.selected())),
                        Columns.number("Delivered", 88, job -> Formats.count(job.delivered())),
                        Columns.number("Failed", 80, job -> Formats.count(job.failed()))));
        jobs.getColumns().getFirst().getStyleClass().add("first");
    }

    private void fillOutcomes(BiConsumer<String, String> onMessage) {

        Columns.fill(
                outcomes,
                List.of(
                        Columns.text("Source", 200, OutcomeRow::source),
                        Columns.fixed(Columns.node(
                                "Outcome",
                                124,
                                row -> ReplayJobLabels.badge(row.record().outcome()))),
                        Columns.text(
                                "Reason",
                                440,
                                row -> Objects.requireNonNullElse(row.record().reason(), "")),
                        Columns.fixed(Columns.node(
                                "",
                                108,
                                row -> Buttons.link(
                                        "Show failure",
                                        () -> onMessage.accept(row.record().messageId(), row.source()))))));
        outcomes.getColumns().getFirst().getStyleClass().addAll("first", "source");
        outcomes.setPlaceholder(Labels.of("No records have this outcome.", "muted"));
        TableScrolling.onNearEnd(outcomes, outcomesModel::loadMore);
        outcomesModel.records.onValue(
                page -> Lists.update(outcomes, page.rows(), row -> row.record().failureId()));
        outcomesState.watch(outcomesModel.records, "the outcomes");
    }

    private void show() {
        Job job = jobs.getSelectionModel().getSelectedItem();
        if (job == null) {
            return;
        }
        if (shown == null || !shown.id().equals(job.id()) || shown.status() != job.status()) {
            rate.setValue(job.ratePerSecond());
        }
        shown = job;
        headline.setText(ReplayJobLabels.headline(job));
        facts.setText(facts(job));
        buttons.show(job);
        Layouts.show(rate, job.status() == JobStatus.PAUSED);
        reason.showIfAny(Tone.WARNING, job.reason());
        everyOutcome.setText("All (" + Formats.count(job.selected()) + ")");
        RecordOutcome chosen = null;
        for (Map.Entry<RecordOutcome, ToggleButton> tab : outcomeTabs.entrySet()) {
            long count = count(job, tab.getKey());
            tab.getValue().setText(ReplayJobLabels.name(tab.getKey()) + " (" + Formats.count(count) + ")");
            Layouts.show(tab.getValue(), count > 0 || tab.getValue().isSelected());
            chosen = tab.getValue().isSelected() ? tab.getKey() : chosen;
        }
        outcomesModel.show(job, chosen);
    }

    private static long count(Job job, RecordOutcome outcome) {
        return switch (outcome) {
            case PENDING -> job.selected() - job.done();
            case DELIVERED -> job.delivered();
            case FILTERED -> job.filtered();
            case FAILED -> job.failed();
            case SKIPPED -> job.skipped();
        };
    }

    private static String facts(Job job) {
        Instant ended = job.endedAt();
        Integer limit = job.ratePerSecond();
        return "Started " + Formats.fullTime(job.createdAt())
                + (ended == null ? "" : " · took " + Formats.duration(Duration.between(job.createdAt(), ended)))
                + " · pipeline version " + job.pipelineVersion()
                + (limit == null ? "" : " · at most " + Formats.count(limit) + " a second");
    }

    private static Placeholder noJobs() {
        return new Placeholder(
                Feather.REPEAT,
                "No replays yet",
                "Choose a cause under Records, and repair or replay it. A replay goes on when the console is closed.");
    }
}
