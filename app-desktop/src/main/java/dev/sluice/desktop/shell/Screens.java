package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.name.PipelineRef;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The screens, and which one is showing. Only that one's requests run. */
final class Screens implements Navigator {
    private record Slot(Screen screen, Requests requests) {}

    private final Map<Section, Slot> slots = new EnumMap<>(Section.class);
    private final ReadOnlyObjectWrapper<@Nullable Section> section = new ReadOnlyObjectWrapper<>();
    private final StackPane frame;

    Screens(StackPane frame) {
        this.frame = frame;
    }

    void add(Section key, Screen screen, Requests requests) {
        slots.put(key, new Slot(screen, requests));
    }

    @Override
    public void go(Place place) {
        Slot next = slots.get(place.section());
        if (next == null) {
            return;
        }
        if (section.get() != place.section()) {
            showing().ifPresent(slot -> {
                slot.requests().setAwake(false);
                slot.screen().hide();
            });
            frame.getChildren().setAll(next.screen().view());
            section.set(place.section());
            next.requests().setAwake(true);
        }
        next.screen().show(place);
    }

    ReadOnlyObjectProperty<@Nullable Section> section() {
        return section.getReadOnlyProperty();
    }

    Optional<PipelineRef> pipeline() {
        return showing().flatMap(slot -> slot.screen().pipeline());
    }

    List<Shortcut> shortcuts() {
        return showing().map(slot -> slot.screen().shortcuts()).orElse(List.of());
    }

    List<String> unfinished() {
        return slots.values().stream()
                .flatMap(slot -> slot.screen().unfinished().stream())
                .toList();
    }

    void refresh() {
        showing().ifPresent(slot -> slot.requests().refresh());
    }

    /** The tree's filter comes first on a screen, and the search of its main list last. */
    void focusSearch() {
        searchFields(frame).reduce((_, later) -> later).ifPresent(Node::requestFocus);
    }

    private Optional<Slot> showing() {
        return Optional.ofNullable(slots.get(section.get()));
    }

    private static Stream<Node> searchFields(Node node) {
        if (!node.isVisible()) {
            return Stream.empty();
        }
        if (node instanceof SearchField) {
            return Stream.of(node);
        }
        return node instanceof Parent parent
                ? parent.getChildrenUnmodifiable().stream().flatMap(Screens::searchFields)
                : Stream.empty();
    }
}
