package dev.sluice.desktop.feature.failures;

import dev.sluice.desktop.feature.failures.maintenance.ExportSheet;
import dev.sluice.desktop.feature.failures.maintenance.ReindexSheet;
import dev.sluice.desktop.feature.failures.maintenance.StatusAction;
import dev.sluice.desktop.feature.failures.maintenance.StatusActionSheet;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureActions;
import dev.sluice.desktop.feature.failures.query.FailureQuery;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.feature.failures.repair.EditRecordSheet;
import dev.sluice.desktop.feature.failures.repair.RepairSheet;
import dev.sluice.desktop.feature.failures.repair.ReplaySheet;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.work.AsyncAction;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.ReplayApi.Job;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.failure.Selection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Opens the dialog for each remedy, and knows what closing the window would cut short. */
final class FailureActionSheets implements FailureActions {
    private final Workspace workspace;
    private final Consumer<Job> onStarted;
    private final QueryViewModel queries;
    private final AsyncAction fetching;
    private final Map<String, BooleanSupplier> quitWarnings = new LinkedHashMap<>();

    FailureActionSheets(Workspace workspace, QueryViewModel queries, Consumer<Job> onStarted) {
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
    public void repair(ActionScope subject) {
        var sheet = new RepairSheet(workspace, subject, onStarted);
        warnOnQuit(sheet.open(), "A repair has not been replayed or saved.", sheet::hasEdits);
    }

    @Override
    public void replay(ActionScope subject) {
        new ReplaySheet(workspace, subject, onStarted, mayRepair() ? () -> repair(subject) : null).open();
    }

    @Override
    public void edit(ActionScope subject) {
        fetching.run(
                () -> subject.newestOpen(workspace.api())
                        .orElseThrow(() -> ApiException.conflict("It is no longer open.")),
                detail -> {
                    Selection one = Selection.of(detail.pipeline())
                            .withIds(List.of(detail.failure().id()));
                    var sheet = new EditRecordSheet(
                            workspace, new ActionScope(one, subject.pipeline(), "", null), detail, onStarted);
                    warnOnQuit(sheet.open(), "A corrected record has not been replayed.", sheet::hasEdits);
                },
                why -> workspace.notices().failure("The record cannot be edited", why));
    }

    @Override
    public void archive(ActionScope subject) {
        new StatusActionSheet(workspace, subject, StatusAction.ARCHIVE).open();
    }

    @Override
    public void restore(ActionScope subject) {
        new StatusActionSheet(workspace, subject, StatusAction.RESTORE).open();
    }

    @Override
    public void export(ActionScope subject) {
        var sheet = new ExportSheet(workspace, subject);
        warnOnQuit(sheet.open(), "An export has not finished.", sheet::isSaving);
    }

    void reindex() {
        var sheet = new ReindexSheet(workspace);
        warnOnQuit(sheet.open(), "The index of failures is being rebuilt.", sheet::isRunning);
    }

    Optional<String> unfinished() {
        return quitWarnings.entrySet().stream()
                .filter(risk -> risk.getValue().getAsBoolean())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private boolean may(Endpoint<?, ?> route) {
        return workspace
                .rights()
                .may(route, queries.current().map(FailureQuery::pipeline).orElse(null));
    }

    private void warnOnQuit(Sheet sheet, String loss, BooleanSupplier atRisk) {
        quitWarnings.put(loss, atRisk);
        sheet.whenClosed(() -> quitWarnings.remove(loss));
    }
}
