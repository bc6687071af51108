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
    private record Factory(Supplier<Screen> screen, Requests requests) {}

    private record OpenScreen(Screen screen, Requests requests) {}

    private final Map<Section, Factory> factories = new EnumMap<>(Section.class);
    private final Map<Section, OpenScreen> opened = new EnumMap<>(Section.class);
    private final ReadOnlyObjectWrapper<@Nullable Section> section = new ReadOnlyObjectWrapper<>();
    private final StackPane frame;
    private final Rights rights;
    private boolean covered;
    private @Nullable Place deferred;

    ScreenSwitcher(StackPane frame, Rights rights) {
        this.frame = frame;
        this.rights = rights;
        rights.subscribe(() -> Optional.ofNullable(section.get())
                .filter(now -> !rights.maySee(now))
                .ifPresent(now -> go(Place.of(now))));
    }

    void add(Section key, Supplier<Screen> screen, Requests requests) {
        factories.put(key, new Factory(screen, requests));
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
        OpenScreen next = openScreen(place.section());
        if (section.get() != place.section()) {
            hideCurrent();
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
            deferred = null;
            back.ifPresent(this::go);
        } else {
            deferred = back.orElse(null);
            hideCurrent();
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
        return showing().flatMap(openScreen -> openScreen.screen().pipeline());
    }

    List<Shortcut> shortcuts() {
        return showing().map(openScreen -> openScreen.screen().shortcuts()).orElse(List.of());
    }

    List<String> unfinished() {
        return opened.values().stream()
                .flatMap(openScreen -> openScreen.screen().closeWarning().stream())
                .toList();
    }

    void refresh() {
        showing().ifPresent(openScreen -> openScreen.requests().refresh());
    }

    /** The tree's filter gets the focus only on a screen that has no other search. */
    void focusSearch() {
        searchFields(frame)
                .min(Comparator.comparing(field -> field.getParent() instanceof TreePane<?>))
                .ifPresent(Node::requestFocus);
    }

    private OpenScreen openScreen(Section key) {
        return opened.computeIfAbsent(key, _ -> {
            Factory factory = Objects.requireNonNull(factories.get(key));
            return new OpenScreen(factory.screen().get(), factory.requests());
        });
    }

    private void hideCurrent() {
        showing().ifPresent(openScreen -> {
            openScreen.requests().setActive(false);
            openScreen.screen().hide();
        });
    }

    private Optional<OpenScreen> showing() {
        return Optional.ofNullable(opened.get(section.get()));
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
