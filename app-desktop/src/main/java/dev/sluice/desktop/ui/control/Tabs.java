package dev.sluice.desktop.ui.control;

import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;

/** A row of tabs, of which one is always chosen. */
public final class Tabs extends HBox {
    private final ToggleGroup group = new ToggleGroup();

    public Tabs() {
        setMinWidth(USE_PREF_SIZE);
        setAlignment(Pos.BOTTOM_LEFT);
        group.selectedToggleProperty().addListener((_, before, now) -> {
            if (now == null && !before.isSelected()) {
                before.setSelected(true);
            }
        });
    }

    public void onChoice(Runnable listener) {
        group.selectedToggleProperty().addListener((_, _, now) -> {
            if (now != null) {
                listener.run();
            }
        });
    }

    /** The first tab starts chosen. */
    public ToggleButton add(String title) {
        var tab = new ToggleButton(title);
        tab.getStyleClass().setAll("tab-button");
        tab.setToggleGroup(group);
        tab.setSelected(getChildren().isEmpty());
        getChildren().add(tab);
        return tab;
    }

    /** A tab whose {@code page} shows while it is chosen. */
    public ToggleButton add(String title, Node page) {
        ToggleButton tab = add(title);
        page.visibleProperty().bind(tab.selectedProperty());
        return tab;
    }
}
