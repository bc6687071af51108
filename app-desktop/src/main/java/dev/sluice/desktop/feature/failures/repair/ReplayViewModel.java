package dev.sluice.desktop.feature.failures.repair;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.sluice.desktop.feature.failures.common.FailureLabels;
import dev.sluice.desktop.feature.failures.common.ProgressMessage;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureCount;
import dev.sluice.desktop.feature.failures.query.PagedTask;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.form.StepSummary;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.BackgroundExecutor.Cancellable;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.FailureApi.Progress;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.ReplayApi.NewReplay;
import dev.sluice.domain.api.ReplayApi.Preview;
import dev.sluice.domain.api.ReplayApi.PreviewRequest;
import dev.sluice.domain.api.ReplayApi.Remaining;
import dev.sluice.domain.api.ReplayApi.SavedRepair;
import dev.sluice.domain.api.repair.SuggestionApi;
import dev.sluice.domain.failure.FailureStatus;
import dev.sluice.domain.failure.Selection;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.step.Steps;
import dev.sluice.domain.repair.suggest.Suggestion;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A replay that is being set up: its pinned records, the change to them, the preview of that change, and its start. */
public final class ReplayViewModel extends ObservableState {
    private static final Duration TYPING_PAUSE = Duration.ofMillis(350);

    final ActionScope scope;
    private final Workspace workspace;
    private final BackgroundExecutor background;
    private final Consumer<Job> onStarted;
    private final PagedTask<FailureCount> count;
    private final PagedTask<Preview> preview;
    private final Submission submission;
    private Runnable onFinished = () -> {};
    private Cancellable delay = Cancellable.NONE;
    private Cancellable sampling = Cancellable.NONE;
    private Cancellable suggesting = Cancellable.NONE;
    /** The idempotency key of the start request. Each change gets a new one, and a repeated request the same. */
    private String requestId = "";

    private List<Suggestion> suggestions = List.of();
    private @Nullable RecordChange change;
    private @Nullable RecordChange unedited;
    private @Nullable Message savedMessage;
    private boolean previewDue;

    public ReplayViewModel(Workspace workspace, ActionScope scope, Consumer<Job> onStarted) {
        this.workspace = workspace;
        this.scope = scope.only(FailureStatus.OPEN);
        this.onStarted = onStarted;
        background = workspace.background();
        submission = new Submission(workspace);
        count = FailureCount.newTask(background);
        preview = new PagedTask<>(background, page -> page.progress().next() == null);
        count.onChange(() -> {
            runPreviewIfDue();
            changed();
        });
        preview.onChange(this::changed);
        submission.busy.subscribe(_ -> changed());
        submission.message.subscribe(_ -> changed());
        count.start(FailureCount.counting(workspace.api(), this.scope));
    }

    /** Whether closing would lose what the user has entered. */
    public boolean hasEdits() {
        return !Objects.equals(change, unedited);
    }

    void markUnedited() {
        unedited = change;
    }

    /** The listener runs when the dialog should close. */
    void onFinished(Runnable listener) {
        onFinished = listener;
    }

    /** Loads one record of the most common cause, to offer its fields. If that fails, the record is empty. */
    void loadSample(Consumer<JsonNode> onLoaded) {
        Cause cause = scope.cause();
        ActionScope ofCause =
                cause == null ? scope : scope.with(scope.selection().withCause(cause.id()));
        sampling = background.run(
                () -> ofCause.newestOpen(workspace.api())
                        .map(found -> found.log().originalInput()),
                sample -> onLoaded.accept(sample.orElse(Json.object())),
                _ -> onLoaded.accept(Json.object()));
    }

    void loadSuggestions(Consumer<List<Suggestion>> onLoaded, Consumer<String> onFailed) {
        suggesting = background.run(
                workspace.request(SuggestionApi.SUGGEST, scope.selection()),
                found -> {
                    suggestions = found.suggestions();
                    onLoaded.accept(suggestions);
                    changed();
                },
                why -> onFailed.accept("No repair could be suggested. " + why.message()));
    }

    /** The steps that a repair starts with: those that lose and guess nothing. */
    ArrayNode safeSteps() {
        ArrayNode steps = Json.array();
        suggestions.stream()
                .filter(suggestion -> suggestion.risk() == Suggestion.Risk.SAFE)
                .forEach(suggestion -> suggestion.steps().forEach(steps::add));
        return steps;
    }

    /** False once its steps are in the repair, or those of another reading of the same values. */
    boolean canAdd(Suggestion suggestion) {
        return suggestions.stream()
                .filter(other -> other.equals(suggestion)
                        || (other.choice() != null && other.choice().equals(suggestion.choice())))
                .noneMatch(other -> parameters().containsAll(parameters(other.steps())));
    }

    /** What the repair drops or guesses. Null if it is not known to do either. */
    @Nullable
    Message caution() {
        List<JsonNode> steps = parameters();
        steps.removeAll(parameters(safeSteps()));
        List<Suggestion> risky = suggestions.stream()
                .filter(suggestion -> !Collections.disjoint(steps, parameters(suggestion.steps())))
                .toList();
        String reasons = risky.stream()
                .map(suggestion -> " " + suggestion.caution())
                .distinct()
                .collect(Collectors.joining());
        risky.stream()
                .filter(suggestion -> suggestion.risk() == Suggestion.Risk.GUESSES)
                .forEach(guess -> steps.removeAll(parameters(guess.steps())));
        boolean drops = risky.stream().anyMatch(suggestion -> suggestion.risk() == Suggestion.Risk.DROPS)
                || steps.stream()
                        .anyMatch(step -> step.has("from") && step.path("to").isNull());
        if (drops) {
            return new Message(Tone.WARNING, "This repair drops information." + reasons);
        }
        return risky.isEmpty() ? null : new Message(Tone.WARNING, "This repair guesses." + reasons);
    }

    /** Green is for records that pass with nothing dropped or guessed. */
    Tone passingTone() {
        return caution() == null ? Tone.SUCCESS : Tone.WARNING;
    }

    /** The preview so far. */
    Optional<Preview> preview() {
        return preview.partialResult();
    }

    /** Previews the change once the typing pauses. The change is null while the form is incomplete. */
    void setChange(@Nullable RecordChange next) {
        if (!Objects.equals(next, change)) {
            Duration pause = change == null ? Duration.ZERO : TYPING_PAUSE;
            change = next;
            requestId = UUID.randomUUID().toString();
            submission.message.set(null);
            stopPreview();
            changed();
            delay = background.after(pause, () -> {
                previewDue = true;
                runPreviewIfDue();
            });
        }
    }

    String buttonText() {
        return recordCount()
                .map(all -> "Replay " + Formats.count(all, "record"))
                .orElse("Replay");
    }

    /** Null unless the preview is about to run, is running or was stopped. */
    @Nullable
    ProgressMessage previewProgress() {
        if (change == null || preview.result().isPresent() || previewError("").isPresent()) {
            return null;
        }
        Progress reached = preview().map(Preview::progress).orElse(null);
        String examined = reached == null ? "" : FailureLabels.examinedOfTotal(reached);
        double done = FailureLabels.fraction(reached);
        return preview.state() == PagedTask.State.STOPPED
                ? new ProgressMessage("Stopped at " + examined, done, "Continue", preview::resume)
                : new ProgressMessage(
                        "Previewing… " + examined, done, preview.isRunning() ? "Stop" : "", preview::stop);
    }

    String previewNote() {
        return preview.result()
                .map(all -> "Tried with version " + all.pipelineVersion()
                        + " of the pipeline. Nothing was written or sent.")
                .orElse(change == null ? "The preview waits for the form to be filled in." : "");
    }

    /** Why the records could not be counted or previewed, after {@code prefix}. */
    Optional<Message> previewError(String prefix) {
        return count.errorMessage(prefix).or(() -> preview.errorMessage(prefix));
    }

    /** Why the form cannot be sent, or why the last attempt to start or to save failed. */
    @Nullable
    Message submitError() {
        return submission.message.get();
    }

    /** For a replay of one record: whether it would pass, or why that is not known. */
    Message verdict() {
        return Optional.ofNullable(submitError())
                .or(() -> previewError(""))
                .or(() -> preview.result().map(ReplayViewModel::verdict))
                .orElse(new Message(Tone.NEUTRAL, "Checking…"));
    }

    /** For a replay without a repair: warns of records that would fail again, and offers {@code repair} if given. */
    @Nullable
    Message warning(@Nullable Runnable repair) {
        List<Remaining> causes = preview.result().map(Preview::causes).orElse(List.of());
        if (submitError() != null || causes.isEmpty()) {
            return submitError();
        }
        String text = Formats.count(causes.getFirst().count(), "record") + " would fail again without a repair: "
                + causes.getFirst().title() + "." + (causes.size() == 1 ? "" : " Others would fail for other causes.");
        return repair == null
                ? new Message(Tone.WARNING, text)
                : new Message(Tone.WARNING, text, "Repair instead…", () -> {
                    onFinished.run();
                    repair.run();
                });
    }

    boolean canStart() {
        return change != null && count.result().isPresent() && recordCount().orElse(0L) > 0 && !submission.busy.get();
    }

    void setIncomplete(String reason) {
        setChange(null);
        submission.message.set(new Message(Tone.WARNING, reason));
    }

    void start(@Nullable Integer ratePerSecond) {
        if (canStart() && change != null) {
            Selection pinned = count.result().orElseThrow().selection();
            var request = new NewReplay(pinned, change.repair(), change.edit(), ratePerSecond, requestId);
            send("The replay did not start. ", workspace.request(ReplayApi.START, request), job -> {
                onFinished.run();
                onStarted.accept(job);
            });
        }
    }

    boolean needsApproval() {
        return !workspace.rights().may(ReplayApi.SAVE_REPAIR, scope.pipeline());
    }

    boolean canSave() {
        return change != null && change.repair() != null && !submission.busy.get();
    }

    /** Saves the steps to the pipeline or, for a user who may not change it, as a draft. */
    void saveRepair(Runnable clearSteps) {
        PipelineRef pipeline = scope.pipeline();
        JsonNode steps = change == null ? null : change.repair();
        if (pipeline == null || steps == null) {
            return;
        }
        if (needsApproval()) {
            var draft = new DraftApi.NewDraft(pipeline, steps, scope.description());
            send(
                    "The draft was not saved. ",
                    workspace.request(DraftApi.CREATE, draft),
                    _ -> saved(
                            new RecordChange(steps, null),
                            "Saved as a draft, which waits for an admin. You can replay these records now."));
        } else {
            var repair = new SavedRepair(pipeline, steps, null);
            send("The repair was not saved. ", workspace.request(ReplayApi.SAVE_REPAIR, repair), detail -> {
                // The pipeline now runs the steps itself. If they stayed in the form, a replay would run them twice.
                clearSteps.run();
                saved(
                        RecordChange.NONE,
                        "Saved as version " + detail.summary().version() + " of the pipeline: " + StepSummary.of(steps)
                                + ". New records get this repair, and so do these when you replay them.");
            });
        }
    }

    @Nullable
    Message savedMessage() {
        return savedMessage;
    }

    boolean showsStepsHint() {
        return RecordChange.NONE.equals(change) && savedMessage == null;
    }

    /** Asks first, with this title and message, if there are edits. */
    void cancel(String title, String message) {
        workspace.dialogs().confirmLossIf(hasEdits(), title, message, "Discard", onFinished);
    }

    void close() {
        sampling.cancel();
        suggesting.cancel();
        stopPreview();
        count.reset();
    }

    /** How many records it would send. Until a preview ends, a record that failed on two paths counts twice. */
    private Optional<Long> recordCount() {
        return preview.result()
                .map(all -> all.passed() + all.filtered() + all.failed())
                .or(() -> count.result().map(FailureCount::count));
    }

    private List<JsonNode> parameters() {
        return parameters(change == null || change.repair() == null ? Json.array() : change.repair());
    }

    /** Steps are compared by their parameters, as the form writes their function's name in full. */
    private static List<JsonNode> parameters(JsonNode steps) {
        return steps.valueStream()
                .map(step -> step.path(Steps.PARAMETERS))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void saved(RecordChange leftInForm, String text) {
        unedited = leftInForm;
        savedMessage = new Message(Tone.SUCCESS, text);
        changed();
    }

    private <T> void send(String headline, Callable<T> call, Consumer<T> onDone) {
        submission.send(call, onDone, why -> submission.refuse(headline + why.message()));
    }

    private void stopPreview() {
        delay.cancel();
        previewDue = false;
        preview.reset();
    }

    private void runPreviewIfDue() {
        RecordChange wanted = change;
        Optional<Selection> pinned = count.partialResult().map(FailureCount::selection);
        if (previewDue && wanted != null && pinned.isPresent()) {
            previewDue = false;
            preview.start(soFar -> {
                String after = soFar == null ? null : soFar.progress().next();
                var request = new PreviewRequest(pinned.get(), wanted.repair(), wanted.edit(), after);
                Preview page = workspace.api().call(ReplayApi.PREVIEW, request);
                return soFar == null ? page : soFar.plus(page);
            });
        }
    }

    private static Message verdict(Preview preview) {
        if (preview.passed() > 0) {
            return new Message(Tone.SUCCESS, "This record would pass.");
        }
        if (preview.filtered() > 0) {
            return new Message(Tone.INFO, "This record would be filtered out, which resolves the failure too.");
        }
        if (preview.causes().isEmpty()) {
            return new Message(Tone.WARNING, "This failure is no longer open, so there is nothing to replay.");
        }
        Remaining cause = preview.causes().getFirst();
        String why = cause.examples().stream()
                .flatMap(example -> Stream.ofNullable(example.error()))
                .findFirst()
                .orElse(cause.title());
        return Message.error("It would still fail: " + why);
    }
}
