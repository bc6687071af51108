package dev.sluice.desktop.feature.failures;

import dev.sluice.desktop.feature.failures.housekeeping.ExportSheet;
import dev.sluice.desktop.feature.failures.housekeeping.Move;
import dev.sluice.desktop.feature.failures.housekeeping.MoveSheet;
import dev.sluice.desktop.feature.failures.housekeeping.ReindexSheet;
import dev.sluice.desktop.feature.failures.repair.EditSheet;
import dev.sluice.desktop.feature.failures.repair.RepairSheet;
import dev.sluice.desktop.feature.failures.repair.ReplaySheet;
import dev.sluice.desktop.feature.failures.scope.Query;
import dev.sluice.desktop.feature.failures.scope.QueryModel;
import dev.sluice.desktop.feature.failures.scope.Remedies;
import dev.sluice.desktop.feature.failures.scope.Subject;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.work.Action;
import dev.sluice.domain.api.ApiException;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.failure.Selection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Opens the dialog for each remedy, and knows what closing the window would cut short. */
final class RemedySheets implements Remedies {
    private final Workspace workspace;
    private final Consumer<Job> onStarted;
    private final QueryModel queries;
    private final Action fetching;
    private final Map<String, BooleanSupplier> risks = new LinkedHashMap<>();

    RemedySheets(Workspace workspace, QueryModel queries, Consumer<Job> onStarted) {
        this.queries = queries;
        this.workspace = workspace;
        this.onStarted = onStarted;
        fetching = workspace.requests().action();
    }

    @Override
    public boolean mayRepair() {
        return may(DraftApi.CREATE);
    }

    @Override
    public boolean mayArchive() {
        return may(FailureApi.ARCHIVE);
    }

    @Override
    public void repair(Subject subject) {
        var sheet = new RepairSheet(workspace, subject, onStarted);
        guard(sheet.open(), "A repair has not been replayed or saved.", sheet::hasEdits);
    }

    @Override
    public void replay(Subject subject) {
        new ReplaySheet(workspace, subject, onStarted, mayRepair() ? () -> repair(subject) : null).open();
    }

    @Override
    public void edit(Subject subject) {
        fetching.run(
                () -> subject.newestOpen(workspace.api())
                        .orElseThrow(() -> ApiException.conflict("It is no longer open.")),
                detail -> {
                    Selection one = Selection.of(detail.pipeline())
                            .withIds(List.of(detail.failure().id()));
                    var sheet =
                            new EditSheet(workspace, new Subject(one, subject.pipeline(), "", null), detail, onStarted);
                    guard(sheet.open(), "A corrected record has not been replayed.", sheet::hasEdits);
                },
                why -> workspace.notices().failure("The record cannot be edited", why));
    }

    @Override
    public void archive(Subject subject) {
        new MoveSheet(workspace, subject, Move.ARCHIVE).open();
    }

    @Override
    public void restore(Subject subject) {
        new MoveSheet(workspace, subject, Move.RESTORE).open();
    }

    @Override
    public void export(Subject subject) {
        var sheet = new ExportSheet(workspace, subject);
        guard(sheet.open(), "An export has not finished.", sheet::isSaving);
    }

    void reindex() {
        var sheet = new ReindexSheet(workspace);
        guard(sheet.open(), "The index of failures is being rebuilt.", sheet::isRunning);
    }

    Optional<String> unfinished() {
        return risks.entrySet().stream()
                .filter(risk -> risk.getValue().getAsBoolean())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private boolean may(Endpoint<?, ?> route) {
        return workspace
                .rights()
                .may(route, queries.current().map(Query::pipeline).orElse(null));
    }

    private void guard(Sheet sheet, String loss, BooleanSupplier atRisk) {
        risks.put(loss, atRisk);
        sheet.whenClosed(() -> risks.remove(loss));
    }
}
