package dev.sluice.desktop.feature.files.receipt;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sluice.desktop.ui.ObservableState;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.question.QuestionPrompt;
import dev.sluice.desktop.ui.question.SavedPipeline;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.work.FileDownload;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RunApi.Receipt;
import dev.sluice.domain.api.RunApi.Receipts;
import dev.sluice.domain.api.RunApi.Status;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.repair.ReportApi;
import dev.sluice.domain.json.Json;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The receipts that match the tree, the search and the status, and the one that is open. Both are kept up to date. */
public final class ReceiptsViewModel extends ObservableState {
    private static final int PAGE = 50;
    private static final int LARGEST_PAGE = 500;

    final StringProperty search = new SimpleStringProperty("");
    /** Empty for any status. */
    final ObjectProperty<Optional<Status>> status = new SimpleObjectProperty<>(Optional.empty());

    final Loader<Receipts> receipts;
    final Loader<Receipt> open;
    /** Busy while the runtime reads a held file for its question, or takes a choice about a duplicate. */
    final Submission asking;

    private final Workspace workspace;
    private CatalogScope scope = new CatalogScope.All();
    private int wanted = PAGE;
    private @Nullable String openId;
    /** Until the user chooses a receipt, the newest one is open. */
    private boolean chosen;

    public ReceiptsViewModel(Workspace workspace) {
        this.workspace = workspace;
        asking = new Submission(workspace);
        open = workspace.polling(1);
        receipts = workspace.<Receipts>polling(1).onValue(this::onList);
        search.subscribe((_, _) -> show(scope));
        status.subscribe((_, _) -> show(scope));
    }

    public void show(CatalogScope next) {
        if (!next.equals(scope)) {
            receipts.clear();
        }
        scope = next;
        chosen = false;
        wanted = PAGE;
        receipts.update(request());
    }

    /** Opens this receipt, even if it is older than those that are listed. */
    public void openReceipt(String runId) {
        chosen = true;
        load(runId);
        changed();
    }

    public void clearFilters() {
        search.set("");
        status.set(Optional.empty());
    }

    public void refresh() {
        receipts.refresh();
        open.refresh();
    }

    /** Stops polling while another tab is showing. */
    public void suspend() {
        load(null);
        receipts.clear();
    }

    boolean isFiltered() {
        return !search.get().isEmpty() || status.get().isPresent();
    }

    boolean isOpen(Receipt receipt) {
        return receipt.runId().equals(openId);
    }

    void showMore() {
        wanted += PAGE;
        receipts.update(request());
    }

    /** Adds the files that the receipt itself leaves out. */
    void showAllFiles() {
        if (openId != null) {
            var run = new RunApi.OfRun(openId);
            open.update(() -> withAllFiles(workspace.api().call(RunApi.GET, run)));
        }
    }

    /** The report is a workbook, unless the chosen name ends in {@code .csv}. */
    void saveReport(Receipt receipt) {
        String name =
                receipt.name().replaceFirst("\\.\\w+$", "").replaceAll("[^\\p{L}\\p{N} ._-]", "_") + "-report.xlsx";
        workspace.choosers().saveAs("Save the report for the sender", name).ifPresent(file -> {
            boolean csv = file.toString().toLowerCase(Locale.ROOT).endsWith(".csv");
            var request = new ReportApi.Report(receipt.runId(), csv ? ReportApi.Format.CSV : ReportApi.Format.XLSX);
            workspace.perform(
                    () -> FileDownload.save(workspace.api(), ReportApi.REPORT, request, file, _ -> {}),
                    "The report was not saved",
                    saved -> workspace
                            .notices()
                            .success("Saved " + saved.getFileName() + ". Drop it here when it is corrected."));
        });
    }

    void cancelRun(Receipt receipt) {
        String cost = switch (receipt.phase()) {
            case null -> "It reads no further, and what it has delivered stays.";
            case CHECK -> "It has changed nothing yet, so the earlier records stay.";
            case CLEAR, LOAD, FINISH ->
                "It has begun to replace records, so the targets may lack some, and still hold earlier ones.";
        };
        askToCancel(receipt, "run", cost + " The file is kept, so you can run it again.");
    }

    void cancelUndo(Receipt receipt) {
        askToCancel(receipt, "undo", "The rows that it has not taken back stay in their targets.");
    }

    private void askToCancel(Receipt receipt, String what, String consequence) {
        Callable<Receipt> request = workspace.request(RunApi.CANCEL, new RunApi.OfRun(receipt.runId()));
        workspace
                .dialogs()
                .confirmLoss(
                        "Cancel this " + what + "?",
                        consequence,
                        "Cancel " + what,
                        () -> workspace.perform(request, "The " + what + " was not cancelled", _ -> refresh()));
    }

    /** Fetches a held run's question with its sample rows, which a receipt does not have. */
    void loadQuestion(Receipt receipt, Consumer<QuestionPrompt> ask) {
        PipelineRef pipeline = Objects.requireNonNull(receipt.pipeline(), "A run that asks has a pipeline");
        String note = QuestionPrompt.rememberingNote(workspace.rights(), pipeline);
        String member = RunLabels.askingMember(receipt);
        List<String> file = List.of(RunLabels.name(receipt) + (member.isEmpty() ? "" : " › " + member));
        Callable<QuestionPrompt> request = () -> new QuestionPrompt(
                workspace.api().call(RunApi.QUESTION, new RunApi.OfRun(receipt.runId())),
                file,
                SavedPipeline.load(workspace.api(), pipeline).roles(),
                note,
                "Load the file",
                null);
        asking.send(request, "The question could not be shown", prompt -> {
            if (isOpen(receipt)) {
                ask.accept(prompt);
            }
        });
    }

    void resume(Receipt receipt, @Nullable JsonNode options, Submission submission) {
        submission.send(workspace.request(RunApi.RESUME, new RunApi.Restart(receipt.runId(), options)), _ -> refresh());
    }

    /** The run's other files are loaded. */
    void skipDuplicate(Receipt receipt) {
        resumeDuplicate(receipt, Json.object().put("duplicates", "skip"));
    }

    void loadDuplicate(Receipt receipt) {
        workspace
                .dialogs()
                .confirmLoss(
                        "Load " + RunLabels.name(receipt) + " a second time?",
                        "Targets without keys get each of its records twice.",
                        "Load it again",
                        () -> resumeDuplicate(receipt, null));
    }

    void keepCorrections(Receipt receipt) {
        choose(receipt, RunApi.CorrectionChoice.KEEP);
    }

    void dropCorrections(Receipt receipt) {
        workspace
                .dialogs()
                .confirmLoss(
                        "Use the file's rows?",
                        "The corrected records that the receipt names are not loaded. One that the file does not have is then missing from the targets.",
                        "Use the file's rows",
                        () -> choose(receipt, RunApi.CorrectionChoice.DROP));
    }

    void resumeUndo(Receipt receipt) {
        workspace.perform(
                workspace.request(UndoApi.START, new RunApi.OfRun(receipt.runId())),
                "The undo did not go on",
                _ -> refresh());
    }

    void showFailures(Receipt receipt) {
        workspace.navigator().go(Place.failuresOfRun(Objects.requireNonNull(receipt.pipeline()), receipt.runId()));
    }

    private void resumeDuplicate(Receipt receipt, @Nullable JsonNode options) {
        var request = new RunApi.Restart(receipt.runId(), options);
        asking.send(workspace.request(RunApi.RESUME, request), "The run did not go on", _ -> refresh());
    }

    private void choose(Receipt receipt, RunApi.CorrectionChoice choice) {
        var request = new RunApi.Restart(receipt.runId(), null, null, choice);
        asking.send(workspace.request(RunApi.RESUME, request), "The run did not go on", _ -> refresh());
    }

    private void onList(Receipts page) {
        if (!chosen) {
            load(page.runs().isEmpty() ? null : page.runs().getFirst().runId());
        }
        // The open receipt is shown beside the list, so a new status should appear in both at once.
        open.value()
                .filter(shown ->
                        page.runs().stream().anyMatch(listed -> isOpen(listed) && listed.status() != shown.status()))
                .ifPresent(_ -> open.refresh());
        changed();
    }

    private void load(@Nullable String runId) {
        if (runId == null) {
            open.clear();
        } else if (!runId.equals(openId)) {
            open.load(workspace.request(RunApi.GET, new RunApi.OfRun(runId)));
        }
        openId = runId;
    }

    private Receipt withAllFiles(Receipt receipt) {
        List<RunApi.Line> all = new ArrayList<>(receipt.files());
        boolean more = true;
        while (more && all.size() < receipt.fileCount()) {
            var rest = new RunApi.LinesFrom(receipt.runId(), all.size());
            more = all.addAll(workspace.api().call(RunApi.FILES, rest).files());
        }
        return receipt.withFiles(all);
    }

    private Callable<Receipts> request() {
        PipelineRef pipeline = scope.asPipeline().orElse(null);
        String under = pipeline != null || scope.key().isEmpty() ? null : scope.key();
        Status only = status.get().orElse(null);
        String text = search.get().isEmpty() ? null : search.get();
        int count = wanted;
        return () -> {
            List<Receipt> runs = new ArrayList<>();
            String next = null;
            do {
                int limit = Math.min(LARGEST_PAGE, count - runs.size());
                var query = new RunApi.Query(pipeline, under, only, null, text, next, limit);
                Receipts page = workspace.api().call(RunApi.LIST, query);
                runs.addAll(page.runs());
                next = page.next();
            } while (next != null && runs.size() < count);
            return new Receipts(runs, next);
        };
    }
}
