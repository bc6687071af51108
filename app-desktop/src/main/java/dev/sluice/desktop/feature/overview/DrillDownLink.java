package dev.sluice.desktop.feature.overview;

import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.control.Menus;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;

/** A link from a figure to its records. A figure that sums several pipelines has one for each. */
record DrillDownLink(String text, Place place) {

    /** Follows the link if there is one, and opens a menu if there are several. */
    static void follow(List<DrillDownLink> links, Node anchor, double offset, Navigator navigator) {
        choose(links, DrillDownLink::text, anchor, offset, link -> navigator.go(link.place()));
    }

    /** The menu opens under {@code anchor}, {@code offset} from its left. */
    static <T> void choose(List<T> options, Function<T, String> name, Node anchor, double offset, Consumer<T> chosen) {
        if (options.size() == 1) {
            chosen.accept(options.getFirst());
            return;
        }
        var menu = new ContextMenu();
        options.forEach(option -> menu.getItems().add(Menus.item(name.apply(option), () -> chosen.accept(option))));
        menu.show(anchor, Side.BOTTOM, offset, 2);
    }
}
