package dev.sluice.desktop.feature.pipelines;

import dev.sluice.desktop.ui.PipelineDropTarget;
import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.control.Badge;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Columns;
import dev.sluice.desktop.ui.control.Formats;
import dev.sluice.desktop.ui.control.Keys;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.PipelineSummary;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import org.kordamp.ikonli.feather.Feather;

/** The pipelines of an organisation or a project, or all of them. */
final class PipelineTable extends TableView<PipelineSummary> {

    private Set<String> drafted = Set.of();

    PipelineTable(Rights rights, Consumer<PipelineRef> open, Runnable create) {
        Columns.fill(
                this,
                List.of(
                        Columns.node("Pipeline", 260, this::name),
                        Columns.text("Path", 340, row -> Formats.path(row.pipeline())),
                        Columns.fixed(Columns.node("State", 120, PipelineTable::stateBadge)),
                        Columns.number("Version", 90, row -> Formats.count(row.version()))));
        setAccessibleText("Pipelines");
        Button first = Buttons.primary("Create a pipeline", create);
        rights.showIf(CatalogApi.CREATE_PIPELINE, first);
        setPlaceholder(new Placeholder(
                Feather.GIT_MERGE,
                "No pipelines here yet",
                "A pipeline checks records and sends them on to their targets.",
                first));
        setRowFactory(_ -> new PipelineRow(open));
        Keys.onPressed(this, KeyCode.ENTER, getSelectionModel(), row -> open.accept(row.pipeline()));
    }

    void show(List<PipelineSummary> pipelines) {
        Lists.update(this, pipelines, PipelineSummary::pipelineId);
    }

    /** The ids of the pipelines that have an unpublished draft in this console. */
    void markDrafts(Set<String> pipelineIds) {
        if (!pipelineIds.equals(drafted)) {
            drafted = pipelineIds;
            refresh();
        }
    }

    static Badge stateBadge(PipelineSummary pipeline) {
        if (!pipeline.active()) {
            return new Badge(Tone.NEUTRAL, Feather.POWER, "Inactive");
        }
        return pipeline.paused()
                ? new Badge(Tone.WARNING, Feather.PAUSE_CIRCLE, "Paused")
                : new Badge(Tone.SUCCESS, "Active");
    }

    private Node name(PipelineSummary row) {
        Node name = Labels.of(row.name(), "strong");
        return drafted.contains(row.pipelineId())
                ? Layouts.row(name, new Badge(Tone.INFO, Feather.EDIT_2, "Draft"))
                : name;
    }

    private static final class PipelineRow extends TableRow<PipelineSummary> implements PipelineDropTarget {
        PipelineRow(Consumer<PipelineRef> open) {
            cursorProperty().bind(emptyProperty().map(empty -> empty ? Cursor.DEFAULT : Cursor.HAND));
            setOnMouseClicked(_ -> pipeline().ifPresent(open));
        }

        @Override
        public Optional<PipelineRef> pipeline() {
            return Optional.ofNullable(isEmpty() ? null : getItem()).map(PipelineSummary::pipeline);
        }
    }
}
