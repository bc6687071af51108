package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.examples.ExamplesViewModel;
import dev.sluice.desktop.ui.repair.GoodRecordsSheet;
import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.domain.api.repair.SuggestionApi;
import dev.sluice.domain.api.repair.SuggestionApi.Suggestions;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.repair.suggest.Suggestion;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A repair that is being put together. Its steps are the chosen ones, and then those learned from the corrections in the
 * grid, whose rows are the failed records after the chosen steps.
 */
public final class RepairViewModel extends ObservableState {
    private static final Duration TYPING_PAUSE = Duration.ofMillis(300);

    final ReplayViewModel replay;
    final ExamplesViewModel examples;
    final Loader<Suggestions> suggestions;
    final Loader<RowSample> rows;

    private final Workspace workspace;
    private final BooleanSupplier hasHeldRun;
    private final CorrectedRowSender sender;
    /** The rows after all the steps, which show whether the learned values are valid. */
    private final Loader<RowSample> checked;

    private ChosenSteps chosen = ChosenSteps.safeOf(List.of());
    private ArrayNode steps = Json.array();
    private @Nullable RowSample sample;
    private Cancellable pause = Cancellable.NONE;
    private boolean rowsAreStale = true;
    private boolean touched;
    private boolean formIsIncomplete;
    private boolean takingOverSteps;

    /** {@code hasHeldRun} says whether failures hold a run in the scope. */
    public RepairViewModel(
            Workspace workspace, ActionScope scope, BooleanSupplier hasHeldRun, Consumer<Job> onStarted) {
        this.workspace = workspace;
        this.hasHeldRun = hasHeldRun;
        replay = new ReplayViewModel(workspace, scope, onStarted);
        examples = ExamplesViewModel.forRepair(workspace.background());
        sender = new CorrectedRowSender(workspace, selection());
        suggestions = workspace.<Suggestions>loader().onValue(this::suggested);
        rows = workspace.<RowSample>loader().onValue(this::showRows);
        checked = workspace.<RowSample>loader().onValue(after -> examples.setChecked(after.forGrid()));
        replay.onChange(this::changed);
        sender.onChange(this::changed);
        examples.onChange(this::update);
        suggestions.busy().subscribe(_ -> changed());
        suggestions.load(workspace.request(SuggestionApi.SUGGEST, selection()));
        loadRows();
    }

    /** Whether closing would lose what the user has entered. */
    public boolean hasEdits() {
        return touched || examples.hasCorrections();
    }

    ArrayNode steps() {
        return steps;
    }

    boolean isTicked(Suggestion suggestion) {
        return chosen.isTicked(suggestion);
    }

    void tick(Suggestion suggestion, boolean ticked) {
        touched = true;
        formIsIncomplete = false;
        choose(chosen.ticking(suggestion, ticked), Duration.ZERO);
    }

    /** Takes all the steps from the editor, the learned ones too. Null while one of them is unfinished. */
    void edit(@Nullable ArrayNode edited) {
        touched = true;
        formIsIncomplete = edited == null;
        if (edited == null) {
            update();
            return;
        }
        takingOverSteps = true;
        examples.forgetLearned();
        takingOverSteps = false;
        choose(new ChosenSteps(chosen.suggestions(), edited), TYPING_PAUSE);
    }

    /** Why the last attempt to send failed, or else what the repair drops or guesses. */
    @Nullable
    Message message() {
        Message error = sender.error() == null ? replay.submitError() : sender.error();
        String caution = caution();
        return error != null || caution == null ? error : new Message(Tone.WARNING, caution);
    }

    String sampleNote() {
        return sample == null || sample.complete()
                ? ""
                : "The grid has " + Formats.count(sample.rows().size()) + " of the records.";
    }

    /** Corrections that no step makes must be sent first, or a replay would send their rows without them. */
    String mainText() {
        int alone = isSettled() ? examples.correctedAlone().size() : 0;
        if (alone > 0) {
            return "Send " + Formats.count(alone, "corrected row");
        }
        if (!workspace.rights().may(ReplayApi.SAVE_REPAIR, replay.scope.pipeline())) {
            return "Save as a draft and replay";
        }
        return hasHeldRun.getAsBoolean() ? "Save, replay and resume" : "Save and replay";
    }

    boolean canDoMain() {
        return canSend() && (!steps.isEmpty() || !examples.correctedAlone().isEmpty());
    }

    boolean canReplayAlone() {
        return canSend() && examples.correctedAlone().isEmpty();
    }

    void doMain(@Nullable Integer ratePerSecond) {
        if (!canDoMain()) {
            return;
        }
        Map<String, ObjectNode> alone = examples.correctedAlone();
        if (alone.isEmpty()) {
            save(steps, ratePerSecond, false);
        } else {
            sender.send(alone, steps, failureId -> examples.markSent(List.of(failureId)), () -> {
                workspace.notices().success(Formats.count(alone.size(), "corrected row") + " went through.");
                replay.countAgain();
            });
        }
    }

    void cancel() {
        workspace
                .dialogs()
                .confirmLossIf(
                        hasEdits(),
                        "Discard this repair?",
                        "Its steps and corrections have not been replayed or saved.",
                        "Discard",
                        replay::finish);
    }

    void close() {
        pause.cancel();
        examples.close();
        sender.close();
        List.of(suggestions, rows, checked).forEach(Loader::release);
    }

    private void save(ArrayNode repair, @Nullable Integer ratePerSecond, boolean force) {
        var request = new RepairApi.Apply(
                replay.pinned(), repair, null, force, ratePerSecond, replay.scope.description(), replay.requestId());
        replay.submission.send(
                workspace.request(RepairApi.APPLY, request),
                applied -> {
                    replay.started(applied.job());
                    workspace.notices().success(applied.describe());
                    workspace.requests().refresh();
                },
                why -> {
                    if (!GoodRecordsSheet.openFor(why, workspace.dialogs(), () -> save(repair, ratePerSecond, true))) {
                        replay.submission.refuse("That did not go through. " + why.message());
                    }
                });
    }

    private boolean canSend() {
        return replay.canStart()
                && isSettled()
                && !sender.isSending()
                && (touched || !suggestions.busy().get());
    }

    /** Whether the steps are those of the corrections as they stand. */
    private boolean isSettled() {
        return !examples.isLearning() && !(rowsAreStale && examples.hasCorrections());
    }

    private @Nullable String caution() {
        return examples.emptiesValues()
                ? "This repair drops information. What it learned leaves cells empty."
                : chosen.caution();
    }

    private void suggested(Suggestions found) {
        choose(
                touched
                        ? new ChosenSteps(found.suggestions(), chosen.steps())
                        : ChosenSteps.safeOf(found.suggestions()),
                Duration.ZERO);
    }

    private void choose(ChosenSteps next, Duration delay) {
        if (!next.steps().equals(chosen.steps())) {
            rowsAreStale = true;
            pause.cancel();
            pause = workspace.background().after(delay, this::loadRows);
        }
        chosen = next;
        update();
    }

    private void loadRows() {
        RowSample earlier = sample;
        ArrayNode repair = chosen.steps();
        rows.update(() -> earlier == null
                ? RowSample.load(workspace.api(), selection(), repair)
                : earlier.after(workspace.api(), selection(), repair));
    }

    private void showRows(RowSample loaded) {
        sample = loaded;
        rowsAreStale = false;
        examples.setRows(loaded.forGrid(), loaded.numbers(), loaded.hidden());
        checkRows();
    }

    private void checkRows() {
        RowSample shown = sample;
        ArrayNode all = steps;
        if (shown == null || examples.steps().isEmpty()) {
            checked.clear();
        } else {
            checked.update(() -> shown.after(workspace.api(), selection(), all));
        }
    }

    private void update() {
        if (takingOverSteps) {
            return;
        }
        ArrayNode next = chosen.steps().deepCopy().addAll(examples.steps());
        if (!next.equals(steps)) {
            steps = next;
            formIsIncomplete = false;
            checkRows();
        }
        replay.setDoubtful(caution() != null || !examples.unsure().isEmpty());
        replay.setChange(formIsIncomplete ? null : RecordChange.of(steps));
        changed();
    }

    private Selection selection() {
        return replay.scope.selection();
    }
}
