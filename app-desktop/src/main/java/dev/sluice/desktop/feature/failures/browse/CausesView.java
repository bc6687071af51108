package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.FailureActions;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.work.TaskError;
import dev.sluice.domain.api.FailureApi.Cause;
import dev.sluice.domain.api.error.ErrorCode;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** The list of causes. It is as tall as its rows, up to a share of the screen, and takes no room when there are none. */
public final class CausesView extends VBox {
    private static final double ROW = 44;
    private static final double SHARE_OF_SCREEN = 0.23;

    private final ListView<Cause> list = new ListView<>();
    private final CausesViewModel model;
    private final ObservableValue<Number> screenHeight;
    private boolean updating;

    /** {@code room} is the height of the whole workbench. */
    public CausesView(
            CausesViewModel model,
            QueryViewModel queries,
            FailureActions remedies,
            ObservableValue<Number> screenHeight) {
        this.model = model;
        this.screenHeight = screenHeight;
        list.setAccessibleText("Causes");
        list.getStyleClass().add("causes");
        list.setFixedCellSize(ROW);
        list.setMinHeight(USE_PREF_SIZE);
        list.setCellFactory(_ -> new CauseCell(model, remedies));
        list.getSelectionModel().selectedItemProperty().addListener((_, _, cause) -> {
            if (!updating) {
                model.choose(cause);
            }
        });
        var failed = new Callout();
        failed.getStyleClass().add("strip");
        getChildren().addAll(failed, list);
        setMinHeight(USE_PREF_SIZE);
        model.loader().onValue(_ -> {
            show();
            list.refresh();
        });
        model.loader().phase().subscribe(_ -> {
            // The table says why a request is refused, and once is enough.
            TaskError why = model.loader().error().get();
            if (why != null && !why.is(ErrorCode.VALIDATION_ERROR) && !why.is(ErrorCode.NOT_FOUND)) {
                failed.show(
                        Tone.WARNING,
                        "Could not group the failures by cause. " + why.message(),
                        Buttons.small("Try again", model.loader()::retry));
            } else {
                failed.hide();
            }
            show();
        });
        queries.onChange(_ -> show());
        screenHeight.addListener((_, _, _) -> fitHeight());
    }

    private void show() {
        updating = true;
        Lists.update(list, model.all(), Cause::id);
        model.chosen().ifPresentOrElse(list.getSelectionModel()::select, list.getSelectionModel()::clearSelection);
        updating = false;
        fitHeight();
    }

    private void fitHeight() {
        int rows = list.getItems().size();
        double whole = Math.max(2, Math.floor(screenHeight.getValue().doubleValue() * SHARE_OF_SCREEN / ROW));
        // Half a row shows that there are more.
        list.setPrefHeight(ROW * (rows > whole ? whole + 0.5 : rows));
        Layouts.show(list, rows > 0);
    }
}
