package dev.sluice.desktop.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sluice.desktop.boot.Console;
import dev.sluice.desktop.shell.RuntimeLocation;
import dev.sluice.desktop.shell.SheetLayer;
import dev.sluice.desktop.shell.profile.ProfileStore;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Theme;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.json.MarkedArea;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.home.RuntimeAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.collections.ListChangeListener;
import javafx.collections.ObservableList;
import javafx.event.Event;
import javafx.geometry.Insets;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.TableRow;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.Tooltip;
import javafx.scene.control.TreeCell;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.stage.PopupWindow;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import org.awaitility.core.ConditionTimeoutException;
import org.awaitility.core.ThrowingRunnable;
import org.testfx.api.FxRobot;

/**
 * The real console at 1280×720, driven as a person would drive it: by the texts on the screen. Every step waits for
 * what it needs, and an exception on the UI thread fails the test.
 */
public final class ConsoleDriver implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final FxRobot robot = new FxRobot();
    private final ScriptedChoosers choosers = new ScriptedChoosers();
    private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();

    /** The texts of the notices that have come since the last click, key or link. */
    private final List<String> notices = new CopyOnWriteArrayList<>();

    private final Stage stage;
    private final Console console;
    private final Pointer pointer;

    /** {@code folder} is the console's own; a second console with the same folder is the first one, restarted. */
    public ConsoleDriver(Supplier<RuntimeAddress> runtime, Path folder) {
        this(RuntimeLocation.home(runtime, folder, null));
    }

    public ConsoleDriver(RuntimeLocation location) {
        Fx.start();
        stage = Fx.get(Stage::new);
        var profiles = new ProfileStore(location.folder());
        console = Fx.get(
                () -> new Console(stage, location, profiles, profiles.chosen().orElse(null), choosers));
        pointer = new Pointer(robot, stage);
        Fx.run(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> uncaught.add(failure));
            stage.setX(0);
            stage.setY(0);
            stage.setWidth(1280);
            stage.setHeight(720);
            stage.getScene().rootProperty().subscribe(this::recordNotices);
            console.shell().show(null);
        });
    }

    /** One view alone, with the room that the smallest window leaves it. The fixture answers for the runtime. */
    public ConsoleDriver(ViewModelFixture fixture, Function<Workspace, Node> view) {
        Fx.start();
        stage = Fx.get(Stage::new);
        console = null;
        pointer = new Pointer(robot, stage);
        Fx.run(() -> {
            Thread.currentThread().setUncaughtExceptionHandler((_, failure) -> uncaught.add(failure));
            var background = new BackgroundExecutor();
            var requests = new Requests(background);
            requests.setActive(true);
            var sheets = new SheetLayer();
            Workspace plain = fixture.workspace();
            var page = new StackPane(view.apply(new Workspace(
                    plain.api(),
                    requests,
                    plain.navigator(),
                    sheets,
                    choosers,
                    plain.notices(),
                    plain.activity(),
                    plain.folder(),
                    plain.rights(),
                    null)));
            page.setPadding(new Insets(54, 0, 28, 148));
            stage.setScene(new Scene(new StackPane(page, sheets), 1100, 700));
            Theme.LIGHT.apply();
            Theme.addStylesheets(stage.getScene());
            stage.setOnHidden(_ -> background.close());
            stage.setX(0);
            stage.setY(0);
            stage.show();
        });
    }

    /** The texts in the open menu or list of completions; none if there is none. */
    public List<String> popup() {
        return Fx.get(() -> reachable()
                .filter(node -> !node.getScene().equals(stage.getScene()))
                .map(VisibleScene::text)
                .filter(text -> !text.isEmpty())
                .toList());
    }

    /** Makes the window as small as it may be. */
    public void shrink() {
        Fx.run(() -> {
            stage.setWidth(1100);
            stage.setHeight(700);
        });
    }

    public ScriptedChoosers choosers() {
        return choosers;
    }

    /** Goes where a link from another screen, or a drop of files, would. */
    public void go(Place place) {
        notices.clear();
        Fx.run(() -> console.shell().navigator().go(place));
    }

    /** Clicks the enabled thing that has this text or accessible name: in the open menu or dialog, if there is one. */
    public void click(String name) {
        notices.clear();
        pointer.click(name, () -> centre(name), () -> enabled(name));
    }

    /** Drags from one thing to another. */
    public void drag(String from, String to) {
        pointer.drag(centre(from), centre(to));
    }

    public void doubleClick(String name) {
        notices.clear();
        robot.doubleClickOn(centre(name));
    }

    /** Replaces the text of the input that has this caption, prompt or accessible name, by typing. */
    public void type(String name, String text) {
        Node input = until("an input called " + name, () -> input(name));
        Fx.run(input::requestFocus);
        press(KeyCode.SHORTCUT, KeyCode.A);
        press(KeyCode.BACK_SPACE);
        write(text);
    }

    /** Types at the caret. */
    public void write(String text) {
        // A table that has just been shown has no cell to type in until it is laid out.
        Fx.run(() -> VisibleScene.layOut(stage.getScene()));
        Fx.run(() -> text.chars()
                .forEach(c -> Event.fireEvent(
                        stage.getScene().getFocusOwner(),
                        new KeyEvent(
                                KeyEvent.KEY_TYPED,
                                Character.toString(c),
                                "",
                                KeyCode.UNDEFINED,
                                false,
                                false,
                                false,
                                false))));
    }

    /** Opens the drop-down list that has this caption or accessible name, and clicks the option. */
    public void choose(String name, String option) {
        Node box = until("a list called " + name, () -> input(name));
        Fx.run(((ComboBoxBase<?>) box)::show);
        click(option);
    }

    /** Presses the keys together, such as {@code SHORTCUT, S}. */
    public void press(KeyCode... keys) {
        notices.clear();
        robot.push(keys);
    }

    /** Asks to close the window, as its close button does. */
    public void requestClose() {
        Fx.run(() -> stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST)));
    }

    public boolean isOpen() {
        return Fx.get(stage::isShowing);
    }

    /** Waits until each of these is part of some text on the screen, or of a notice since the last action. */
    public void sees(String... texts) {
        eventually(() -> assertThat(text() + "\n" + String.join("\n", notices)).contains(texts));
    }

    /** Waits until this is part of no text on the screen. */
    public void seesNo(String text) {
        eventually(() -> assertThat(text()).doesNotContain(text));
    }

    /** All the text on the screen, one node a line. */
    public String text() {
        return Fx.get(() -> VisibleScene.nodes(stage.getScene().getRoot())
                .map(VisibleScene::text)
                .filter(text -> !text.isEmpty())
                .collect(Collectors.joining("\n")));
    }

    /** The texts in the row of a table, list or tree that holds this text; none if there is no such row. */
    public List<String> row(String text) {
        return Fx.get(() -> reachable()
                .filter(node ->
                        node instanceof TableRow<?> || node instanceof ListCell<?> || node instanceof TreeCell<?>)
                .map(row -> VisibleScene.nodes(row)
                        .map(VisibleScene::text)
                        .filter(shown -> !shown.isEmpty())
                        .toList())
                .filter(texts -> texts.stream().anyMatch(shown -> shown.contains(text)))
                .findFirst()
                .orElse(List.of()));
    }

    /** Waits for the visible node with this CSS id or accessible name. Touch it only through {@link Fx}. */
    public <T extends Node> T find(Class<T> type, String name) {
        return until(
                type.getSimpleName() + " " + name,
                () -> reachable()
                        .filter(node -> type.isInstance(node)
                                && (name.equals(node.getId()) || VisibleScene.isCalled(node, name)))
                        .map(type::cast)
                        .findFirst());
    }

    /** Waits for the assertion to hold. If it never does, target/screenshots/failed.png shows what was there. */
    public void eventually(ThrowingRunnable assertion) {
        try {
            await().atMost(TIMEOUT)
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(60))
                    .dontCatchUncaughtExceptions()
                    .failFast("The UI thread threw", () -> assertThat(uncaught).isEmpty())
                    .untilAsserted(assertion);
        } catch (ConditionTimeoutException e) {
            Fx.run(() -> VisibleScene.save(stage.getScene(), "failed"));
            throw e;
        }
    }

    /** Writes NAME-light.png and NAME-dark.png to target/screenshots. */
    public void snapshot(String name) {
        for (Theme theme : List.of(Theme.DARK, Theme.LIGHT)) {
            Fx.run(() -> {
                theme.apply();
                VisibleScene.layOut(stage.getScene());
            });
            Fx.run(() -> {
                VisibleScene.layOut(stage.getScene());
                VisibleScene.save(stage.getScene(), name + "-" + theme.name().toLowerCase(Locale.ROOT));
            });
        }
    }

    @Override
    public void close() {
        Fx.run(console == null ? stage::close : console::close);
        if (!uncaught.isEmpty()) {
            throw new AssertionError("The UI thread threw", uncaught.getFirst());
        }
    }

    /** Where on the screen {@link #click} would click. */
    public Point2D centre(String name) {
        return until("something enabled called " + name, () -> enabled(name).map(Pointer::spotOn));
    }

    private Optional<Node> enabled(String name) {
        return reachable()
                .filter(node -> VisibleScene.isCalled(node, name) && !node.isDisabled())
                .max(Comparator.comparing(node -> node instanceof ButtonBase))
                .map(VisibleScene::scrolledTo);
    }

    /** A notice goes away by itself, perhaps before the rest of what a test waits for has come. */
    private void recordNotices(Parent root) {
        ObservableList<Node> shown = ((Parent) root.lookup(".toasts")).getChildrenUnmodifiable();
        shown.addListener((ListChangeListener<Node>) change -> {
            while (change.next()) {
                change.getAddedSubList().stream()
                        .flatMap(VisibleScene::nodes)
                        .map(VisibleScene::text)
                        .filter(text -> !text.isEmpty())
                        .forEach(notices::add);
            }
        });
    }

    private Optional<Node> input(String name) {
        return reachable()
                .map(node -> node instanceof Label label && name.equals(label.getText())
                        ? label.getLabelFor()
                        : named(node, name))
                .filter(node -> node instanceof TextInputControl
                        || node instanceof MarkedArea
                        || node instanceof ComboBoxBase<?>)
                .findFirst();
    }

    private static Node named(Node node, String name) {
        boolean prompts = node instanceof TextInputControl input && name.equals(input.getPromptText());
        return prompts || name.equals(node.getAccessibleText()) ? node : null;
    }

    /** What the pointer can get at: an open menu, else the topmost dialog, else the window. */
    private Stream<Node> reachable() {
        VisibleScene.layOut(stage.getScene());
        Node root = stage.getScene().getRoot();
        Optional<Node> menu = Window.getWindows().stream()
                .filter(window -> window instanceof PopupWindow && !(window instanceof Tooltip))
                .<Node>map(window -> window.getScene().getRoot())
                .findFirst();
        return VisibleScene.nodes(menu.or(() ->
                        VisibleScene.nodes(root).filter(Sheet.class::isInstance).reduce((_, top) -> top))
                .orElse(root));
    }

    private <T> T until(String what, Supplier<Optional<T>> search) {
        var found = new AtomicReference<T>();
        eventually(() -> {
            found.set(Fx.get(search).orElse(null));
            assertThat(found.get())
                    .withFailMessage(() -> "Did not find " + what + " in:\n" + text())
                    .isNotNull();
        });
        return found.get();
    }
}
