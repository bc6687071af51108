package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Place;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;

/** One place that a figure leads to. A figure that sums several pipelines has one for each. */
record DrillDownLink(String text, Place place) {

    /** Goes there if there is one, and asks which if there are several. */
    static void follow(List<DrillDownLink> leads, Node anchor, double offset, Navigator navigator) {
        choose(leads, DrillDownLink::text, anchor, offset, lead -> navigator.go(lead.place()));
    }

    /** The menu opens under {@code anchor}, {@code offset} from its left. */
    static <T> void choose(List<T> options, Function<T, String> name, Node anchor, double offset, Consumer<T> chosen) {
        if (options.size() == 1) {
            chosen.accept(options.getFirst());
            return;
        }
        var menu = new ContextMenu();
        for (T option : options) {
            var item = new MenuItem(name.apply(option));
            item.setMnemonicParsing(false);
            item.setOnAction(_ -> chosen.accept(option));
            menu.getItems().add(item);
        }
        menu.show(anchor, Side.BOTTOM, offset, 2);
    }
}
