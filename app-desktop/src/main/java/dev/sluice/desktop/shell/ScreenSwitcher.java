package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Layouts;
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
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.Node;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** The screens, and which one is showing. Only that one's requests run. Each is made when it is first needed. */
final class ScreenSwitcher implements Navigator {
    private final Map<Section, Workspace> workspaces = new EnumMap<>(Section.class);
    private final Map<Section, Screen> opened = new EnumMap<>(Section.class);
    private final BiFunction<Section, Workspace, Screen> factory;
    private final ReadOnlyObjectWrapper<@Nullable Section> section = new ReadOnlyObjectWrapper<>();
    private final StackPane frame;
    private final Rights rights;
    private boolean covered;
    private @Nullable Place deferred;

    ScreenSwitcher(StackPane frame, Rights rights, BiFunction<Section, Workspace, Screen> factory) {
        this.factory = factory;
        this.frame = frame;
        this.rights = rights;
        rights.subscribe(() -> Optional.ofNullable(section.get())
                .filter(now -> !rights.maySee(now))
                .ifPresent(now -> go(Place.of(now))));
    }

    void add(Section key, Workspace workspace) {
        workspaces.put(key, workspace);
    }

    /** Shows Files, which every role may see, in place of a screen that the user may not see. */
    @Override
    public void go(Place wanted) {
        Place place = rights.maySee(wanted.section()) ? wanted : Place.of(Section.FILES);
        if (covered) {
            deferred = place;
            return;
        }
        // These two are always created: Files resumes an earlier console's uploads, and Overview announces alerts.
        Stream.of(Section.FILES, Section.OVERVIEW).filter(rights::maySee).forEach(this::openScreen);
        Screen next = openScreen(place.section());
        if (section.get() != place.section()) {
            requests().ifPresent(requests -> requests.setActive(false));
            frame.getChildren().setAll(next.view());
            section.set(place.section());
            requests().ifPresent(requests -> requests.setActive(true));
        }
        next.show(place);
    }

    /** Shows a page in place of the screens, which keep their state. Null takes it away. */
    void cover(@Nullable Node page) {
        Optional<Place> back = place();
        covered = page != null;
        if (page == null) {
            deferred = null;
            back.ifPresent(this::go);
        } else {
            deferred = back.orElse(null);
            requests().ifPresent(requests -> requests.setActive(false));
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
        return Optional.ofNullable(deferred)
                .or(() -> Optional.ofNullable(section.get())
                        .map(now -> Place.of(now, pipeline().orElse(null))));
    }

    Optional<PipelineRef> pipeline() {
        return showing().flatMap(Screen::pipeline);
    }

    List<Shortcut> shortcuts() {
        return showing().map(Screen::shortcuts).orElse(List.of());
    }

    List<String> unfinished() {
        return opened.values().stream()
                .flatMap(screen -> screen.closeWarning().stream())
                .toList();
    }

    void refresh() {
        requests().ifPresent(Requests::refresh);
    }

    /** The tree's filter gets the focus only on a screen that has no other search. */
    void focusSearch() {
        Layouts.inputs(frame)
                .filter(SearchField.class::isInstance)
                .min(Comparator.comparing(field -> field.getParent() instanceof TreePane<?>))
                .ifPresent(Node::requestFocus);
    }

    private Screen openScreen(Section key) {
        return opened.computeIfAbsent(key, _ -> factory.apply(key, Objects.requireNonNull(workspaces.get(key))));
    }

    /** The requests of the screen that is showing. */
    private Optional<Requests> requests() {
        return Optional.ofNullable(workspaces.get(section.get())).map(Workspace::requests);
    }

    private Optional<Screen> showing() {
        return Optional.ofNullable(opened.get(section.get()));
    }
}
