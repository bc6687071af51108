package dev.sluice.desktop.feature.files.plan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.question.QuestionPrompt;
import dev.sluice.desktop.ui.question.SavedPipeline;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.UploadApi.Earlier;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.client.AdminApi;
import dev.sluice.domain.format.FileFormats;
import dev.sluice.domain.format.spi.FileOptions;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import dev.sluice.domain.model.spec.InvalidSpecException;
import dev.sluice.domain.raw.RawKeys;
import dev.sluice.domain.upload.Transfer;
import dev.sluice.domain.upload.UploadPlan;
import dev.sluice.domain.upload.Uploader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plans an upload again each time that the user changes a choice. It writes nothing. */
final class UploadPlanViewModel extends ObservableState {
    /** What the form holds, not yet checked. */
    record PlanInputs(@Nullable PipelineRef pipeline, String token, boolean bulk, JsonNode options) {}

    private final AdminApi api;
    private final Uploader uploader;
    final Loader<Catalog> catalog;
    final Loader<UploadPlan> proposal;
    private final Loader<Map<String, Earlier>> earlier;
    final Loader<FilePreview> firstRows;
    final PlanQuestionsViewModel questions;
    private final Set<Path> paths = new LinkedHashSet<>();
    private final Set<String> excluded = new HashSet<>();
    private @Nullable ReviewedPlan plan;
    private @Nullable String formError;
    private PlanInputs form = new PlanInputs(null, "", false, Json.object());
    private List<Object> earlierRunsCheckedFor = List.of();
    private List<Object> previewLoadedFor = List.of();
    private @Nullable PlanRow previewed;

    UploadPlanViewModel(Workspace workspace) {
        api = workspace.api();
        uploader = new Uploader(api, Duration.ZERO);
        catalog = workspace.<Catalog>loader().onValue(_ -> changed());
        firstRows = workspace.loader();
        questions = new PlanQuestionsViewModel(workspace);
        earlier = workspace.<Map<String, Earlier>>loader().onValue(_ -> publish());
        proposal = workspace.<UploadPlan>loader().onValue(proposed -> {
            checkEarlierRuns(proposed);
            publish();
        });
        proposal.busy().subscribe(_ -> changed());
        earlier.busy().subscribe(_ -> changed());
        earlier.error().subscribe(_ -> changed());
        questions.onChange(() -> {
            preview(previewed);
            changed();
        });
        catalog.load(workspace.request(CatalogApi.CATALOG));
    }

    List<PlanRow> rows() {
        return plan == null
                ? List.of()
                : plan.lines().stream()
                        .map(row -> questions
                                .openQuestionOf(row.key())
                                .map(open -> row.asking(open.question()))
                                .orElse(row))
                        .toList();
    }

    List<Transfer> transfers() {
        return plan == null ? List.of() : plan.transfers();
    }

    /** What goes up, with the answers given. */
    List<Transfer> answeredTransfers() {
        return questions.withAnswers(transfers());
    }

    /** The question that the main button asks in place of uploading. */
    Optional<PlanQuestion> nextQuestion() {
        return questions.open().stream().findFirst();
    }

    Optional<PlanQuestion> previewedQuestion() {
        return Optional.ofNullable(previewed).flatMap(row -> questions.openQuestionOf(row.key()));
    }

    boolean canUpload() {
        boolean busy = proposal.busy().get()
                || earlier.busy().get()
                || questions.found.busy().get();
        return !busy
                && proposal.value().isPresent()
                && formError == null
                && !transfers().isEmpty();
    }

    String buttonText() {
        List<PlanQuestion> open = questions.open();
        if (!open.isEmpty()) {
            return open.size() == 1
                    ? QuestionPrompt.openingVerb(open.getFirst().question())
                    : "Answer " + open.size() + " questions…";
        }
        long files = transfers().stream()
                .filter(each -> each.localFile().isPresent())
                .count();
        return files == 0 ? "Upload" : "Upload " + Formats.count(files, "file");
    }

    String summary() {
        if (plan == null || earlier.busy().get()) {
            return earlier.busy().get() ? "Checking whether these files were loaded before…" : "";
        }
        if (questions.found.busy().get()) {
            return "Checking how these files will be read…";
        }
        int skipped = plan.proposed().skipped().size();
        return Formats.bytes(transfers().stream().mapToLong(Transfer::size).sum()) + " to the raw bucket, under "
                + RawKeys.folderOf(plan.pipeline().project())
                + (skipped == 0 ? "" : "  ·  " + Formats.count(skipped) + " skipped");
    }

    /** The most important thing that the user should know before the upload, if there is one. */
    @Nullable
    Message message() {
        if (formError != null) {
            return Message.error(formError);
        }
        List<String> repeats = plan == null ? List.of() : plan.alreadyLoaded();
        if (!repeats.isEmpty()) {
            boolean one = repeats.size() == 1;
            String text = Formats.count(repeats.size(), "file") + (one ? " was" : " were")
                    + " already loaded into this pipeline. Where that would double rows, the run is held and asks first.";
            return new Message(
                    Tone.WARNING, text, one ? "Leave it out" : "Leave them out", () -> include(repeats, false));
        }
        List<String> asking = questions.open().stream()
                .flatMap(open -> open.files().values().stream())
                .toList();
        if (!asking.isEmpty()) {
            return new Message(
                    Tone.WARNING,
                    Formats.names(asking)
                            + " cannot be loaded without an answer. If you upload first, the run is held and its receipt asks.");
        }
        TaskError why = earlier.error().get();
        return why == null
                ? pausedOrInactive().orElse(null)
                : new Message(Tone.WARNING, "It is not known whether these files were loaded before. " + why.message());
    }

    void add(List<Path> more) {
        paths.addAll(more);
        choose(form);
    }

    void choose(PlanInputs next) {
        form = next;
        if (next.pipeline() == null) {
            return;
        }
        try {
            var choices = new UploadPlan.Choices(
                    next.pipeline(),
                    next.token().isBlank() ? null : next.token().strip(),
                    next.bulk(),
                    FileFormats.parseOptions(next.options()));
            List<Path> files = List.copyOf(paths);
            proposal.update(() -> propose(files, choices));
            formError = null;
        } catch (IllegalArgumentException e) {
            formError = String.valueOf(e.getMessage());
        } catch (InvalidSpecException e) {
            formError = e.flaws().getFirst().message();
        }
        changed();
    }

    void include(Collection<String> keys, boolean included) {
        if (included) {
            excluded.removeAll(keys);
        } else {
            excluded.addAll(keys);
        }
        publish();
    }

    void preview(@Nullable PlanRow row) {
        previewed = row;
        Transfer transfer = row == null ? null : row.data().orElse(null);
        FileOptions answers = row == null ? FileOptions.DETECT : questions.answersOf(row.key());
        List<Object> key = transfer == null
                ? List.of()
                : List.of(PlanRow.keyOf(transfer), transfer.pipeline(), transfer.options(), answers);
        if (key.equals(previewLoadedFor)) {
            return;
        }
        previewLoadedFor = key;
        if (transfer == null) {
            firstRows.clear();
        } else {
            firstRows.load(() -> read(transfer, answers));
        }
        changed();
    }

    void close() {
        previewed = null;
        List.of(catalog, proposal, earlier, questions.found, firstRows).forEach(Loader::release);
        changed();
    }

    private void publish() {
        PipelineRef pipeline = form.pipeline();
        UploadPlan proposed = proposal.value().orElse(null);
        if (pipeline != null && proposed != null) {
            plan = new ReviewedPlan(
                    proposed, pipeline, Set.copyOf(excluded), earlier.value().orElse(Map.of()));
            questions.search(plan.transfers());
            changed();
        }
    }

    private Optional<Message> pausedOrInactive() {
        return catalog.value().stream()
                .flatMap(all -> new CatalogScope.All().pipelines(all).stream())
                .filter(each -> each.pipeline().equals(form.pipeline()) && (!each.active() || each.paused()))
                .map(each -> each.name() + (each.active() ? " is paused" : " is inactive"))
                .map(state -> new Message(Tone.INFO, state + ". Its files are held, and load when it runs again."))
                .findFirst();
    }

    /** The check may read every file, so it is not repeated when only the token or an option changes. */
    private void checkEarlierRuns(UploadPlan proposed) {
        List<Transfer> data =
                proposed.transfers().stream().filter(Transfer::holdsData).toList();
        List<Object> key = data.stream()
                .<Object>map(each -> List.of(each.content(), each.pipeline()))
                .toList();
        if (!key.equals(earlierRunsCheckedFor)) {
            earlierRunsCheckedFor = key;
            earlier.load(() -> data.stream().collect(Collectors.toMap(PlanRow::keyOf, this::earlierOf)));
        }
    }

    private Earlier earlierOf(Transfer transfer) {
        try {
            return uploader.findEarlierRuns(transfer);
        } catch (ApiException e) {
            // A file's name may name a pipeline that does not exist. Its preview says so.
            if (e.code() == ErrorCode.NOT_FOUND) {
                return new Earlier(null, null, false);
            }
            throw e;
        }
    }

    private UploadPlan propose(List<Path> paths, UploadPlan.Choices choices) {
        try {
            return uploader.plan(paths, choices);
        } catch (IllegalArgumentException unreadable) {
            throw ApiException.invalid(String.valueOf(unreadable.getMessage()));
        }
    }

    private FilePreview read(Transfer transfer, FileOptions answers) throws IOException {
        SavedPipeline saved = SavedPipeline.load(api, transfer.pipeline());
        return FilePreview.of(transfer.localFile().orElseThrow(), saved.pipeline(), saved.readPlan(transfer, answers));
    }
}
