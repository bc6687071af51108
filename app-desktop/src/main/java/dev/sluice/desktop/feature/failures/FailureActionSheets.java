package dev.sluice.desktop.feature.failures;

import dev.sluice.desktop.feature.failures.browse.UnreadRunsViewModel;
import dev.sluice.desktop.feature.failures.detail.FailureDetailViewModel;
import dev.sluice.desktop.feature.failures.maintenance.BulkActionSheet;
import dev.sluice.desktop.feature.failures.maintenance.BulkActionViewModel;
import dev.sluice.desktop.feature.failures.maintenance.BulkActionViewModel.Action;
import dev.sluice.desktop.feature.failures.maintenance.ReindexSheet;
import dev.sluice.desktop.feature.failures.maintenance.ReindexViewModel;
import dev.sluice.desktop.feature.failures.query.ActionScope;
import dev.sluice.desktop.feature.failures.query.FailureActions;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.feature.failures.repair.EditRecordSheet;
import dev.sluice.desktop.feature.failures.repair.RepairSheet;
import dev.sluice.desktop.feature.failures.repair.RepairViewModel;
import dev.sluice.desktop.feature.failures.repair.ReplaySheet;
import dev.sluice.desktop.feature.failures.repair.ReplayViewModel;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.ReplayApi.Job;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Opens the dialog for each action, and knows what closing the window would lose or interrupt. */
final class FailureActionSheets implements FailureActions {
    private final Workspace workspace;
    private final FailureDetailViewModel details;
    private final QueryViewModel queries;
    private final UnreadRunsViewModel runs;
    private final Consumer<Job> onStarted;
    private final Map<String, BooleanSupplier> closeWarnings = new LinkedHashMap<>();

    FailureActionSheets(
            Workspace workspace,
            QueryViewModel queries,
            FailureDetailViewModel details,
            UnreadRunsViewModel runs,
            Consumer<Job> onStarted) {
        this.runs = runs;
        this.workspace = workspace;
        this.queries = queries;
        this.details = details;
        this.onStarted = onStarted;
    }

    @Override
    public boolean mayRepair() {
        return workspace.rights().may(DraftApi.CREATE, queries.pipeline().orElse(null));
    }

    @Override
    public boolean mayArchive() {
        return workspace.rights().may(FailureApi.ARCHIVE, queries.pipeline().orElse(null));
    }

    @Override
    public void repair(ActionScope scope) {
        var model = new RepairViewModel(workspace, scope, () -> runs.isHeldWithin(scope.selection()), onStarted);
        open(new RepairSheet(workspace, model).sheet(), "A repair has not been replayed or saved.", model::hasEdits);
    }

    @Override
    public void replay(ActionScope scope) {
        var model = new ReplayViewModel(workspace, scope, onStarted);
        open(ReplaySheet.of(model, mayRepair() ? () -> repair(scope) : null));
    }

    @Override
    public void edit(ActionScope scope) {
        details.loadForEditing(scope, (one, detail) -> {
            var model = new ReplayViewModel(workspace, one, onStarted);
            var editor = new EditRecordSheet(model, detail);
            open(editor.sheet(), "A corrected record has not been replayed.", model::hasEdits);
            editor.focus();
        });
    }

    @Override
    public void archive(ActionScope scope) {
        open(BulkActionSheet.of(new BulkActionViewModel(workspace, scope, Action.ARCHIVE)));
    }

    @Override
    public void restore(ActionScope scope) {
        open(BulkActionSheet.of(new BulkActionViewModel(workspace, scope, Action.RESTORE)));
    }

    @Override
    public void export(ActionScope scope) {
        var model = new BulkActionViewModel(workspace, scope, Action.EXPORT);
        open(BulkActionSheet.of(model), "An export has not finished.", model::isDownloading);
    }

    void reindex() {
        var model = new ReindexViewModel(workspace);
        open(ReindexSheet.of(model), "The index of failures is being rebuilt.", model::isRunning);
    }

    Optional<String> closeWarning() {
        return closeWarnings.entrySet().stream()
                .filter(warning -> warning.getValue().getAsBoolean())
                .map(Map.Entry::getKey)
                .findFirst();
    }

    private void open(Sheet sheet, String closeWarning, BooleanSupplier warningApplies) {
        closeWarnings.put(closeWarning, warningApplies);
        sheet.whenClosed(() -> closeWarnings.remove(closeWarning));
        open(sheet);
    }

    /** A dialog lies outside the screen's view, so it needs the screen's stylesheet too. */
    private void open(Sheet sheet) {
        Fxml.style(sheet, FailuresScreen.class, "failures.css");
        workspace.dialogs().open(sheet);
    }
}
