package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.control.SearchField;
import dev.sluice.desktop.ui.tree.TreePane;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The screens, and which one is showing. Only that one's requests run. Each is made when it is first needed. */
final class ScreenSwitcher implements Navigator {
    private record Recipe(Supplier<Screen> screen, Requests requests) {}

    private record Slot(Screen screen, Requests requests) {}

    private final Map<Section, Recipe> recipes = new EnumMap<>(Section.class);
    private final Map<Section, Slot> slots = new EnumMap<>(Section.class);
    private final ReadOnlyObjectWrapper<@Nullable Section> section = new ReadOnlyObjectWrapper<>();
    private final StackPane frame;
    private final Rights rights;
    private boolean covered;
    private @Nullable Place waiting;

    ScreenSwitcher(StackPane frame, Rights rights) {
        this.frame = frame;
        this.rights = rights;
        rights.subscribe(() -> Optional.ofNullable(section.get())
                .filter(now -> !rights.maySee(now))
                .ifPresent(now -> go(Place.of(now))));
    }

    void add(Section key, Supplier<Screen> screen, Requests requests) {
        recipes.put(key, new Recipe(screen, requests));
    }

    /** Files is for every role, and so stands in for a screen that the user may not see. */
    @Override
    public void go(Place wanted) {
        Place place = rights.maySee(wanted.section()) ? wanted : Place.of(Section.FILES);
        if (covered) {
            waiting = place;
            return;
        }
        // Whichever screen shows, Files goes on with an earlier console's uploads, and Overview announces alerts.
        Stream.of(Section.FILES, Section.OVERVIEW).filter(rights::maySee).forEach(this::slot);
        Slot next = slot(place.section());
        if (section.get() != place.section()) {
            rest();
            frame.getChildren().setAll(next.screen().view());
            section.set(place.section());
            next.requests().setActive(true);
        }
        next.screen().show(place);
    }

    /** Shows a page in place of the screens, which keep their state. Null takes it away. */
    void cover(@Nullable Node page) {
        Optional<Place> back = place();
        covered = page != null;
        if (page == null) {
            waiting = null;
            back.ifPresent(this::go);
        } else {
            waiting = back.orElse(null);
            rest();
            section.set(null);
            frame.getChildren().setAll(page);
        }
    }

    /** Null while a page covers the screens. */
    ReadOnlyObjectProperty<@Nullable Section> currentSection() {
        return section.getReadOnlyProperty();
    }

    /** Where the console is, or will be once it is uncovered. */
    Optional<Place> place() {
        return Optional.ofNullable(waiting)
                .or(() -> Optional.ofNullable(section.get())
                        .map(now -> Place.of(now, pipeline().orElse(null))));
    }

    Optional<PipelineRef> pipeline() {
        return showing().flatMap(slot -> slot.screen().pipeline());
    }

    List<Shortcut> shortcuts() {
        return showing().map(slot -> slot.screen().shortcuts()).orElse(List.of());
    }

    List<String> unfinished() {
        return slots.values().stream()
                .flatMap(slot -> slot.screen().closeWarning().stream())
                .toList();
    }

    void refresh() {
        showing().ifPresent(slot -> slot.requests().refresh());
    }

    /** The tree's filter gets the caret only on a screen that has no other search. */
    void focusSearch() {
        searchFields(frame)
                .min(Comparator.comparing(field -> field.getParent() instanceof TreePane<?>))
                .ifPresent(Node::requestFocus);
    }

    private Slot slot(Section key) {
        return slots.computeIfAbsent(key, _ -> {
            Recipe recipe = Objects.requireNonNull(recipes.get(key));
            return new Slot(recipe.screen().get(), recipe.requests());
        });
    }

    private void rest() {
        showing().ifPresent(slot -> {
            slot.requests().setActive(false);
            slot.screen().hide();
        });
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
                ? parent.getChildrenUnmodifiable().stream().flatMap(ScreenSwitcher::searchFields)
                : Stream.empty();
    }
}
