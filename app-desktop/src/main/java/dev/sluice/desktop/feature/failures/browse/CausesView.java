package dev.sluice.desktop.feature.failures.browse;

import dev.sluice.desktop.feature.failures.query.FailureActions;
import dev.sluice.desktop.feature.failures.query.QueryViewModel;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Lists;
import dev.sluice.domain.api.FailureApi.Cause;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;

/** The list of causes. It is as tall as its rows, up to a share of the screen, and takes no room when there are none. */
public final class CausesView extends VBox {
    private static final double ROW_HEIGHT = 44;
    private static final double SHARE_OF_SCREEN = 0.23;

    private final ListView<Cause> list = new ListView<>();
    private final CausesViewModel model;
    private final ObservableValue<Number> screenHeight;
    private boolean updating;

    public CausesView(
            CausesViewModel model,
            QueryViewModel queries,
            FailureActions failureActions,
            ObservableValue<Number> screenHeight) {
        this.model = model;
        this.screenHeight = screenHeight;
        list.setAccessibleText("Causes");
        list.getStyleClass().add("causes");
        list.setFixedCellSize(ROW_HEIGHT);
        list.setMinHeight(USE_PREF_SIZE);
        list.setCellFactory(_ -> new CauseCell(model, failureActions));
        list.getSelectionModel().selectedItemProperty().addListener((_, _, cause) -> {
            if (!updating) {
                model.choose(cause);
            }
        });
        Callout failed = Layouts.styled(new Callout().bind(model.error()), "strip");
        getChildren().addAll(failed, list);
        setMinHeight(USE_PREF_SIZE);
        model.loader.onValue(_ -> {
            show();
            list.refresh();
        });
        model.loader.phase().subscribe(_ -> show());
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
        double fullRows = Math.max(2, Math.floor(screenHeight.getValue().doubleValue() * SHARE_OF_SCREEN / ROW_HEIGHT));
        // Half a row shows that there are more.
        list.setPrefHeight(ROW_HEIGHT * (rows > fullRows ? fullRows + 0.5 : rows));
        Layouts.show(list, rows > 0);
    }
}
