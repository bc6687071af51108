package dev.sluice.desktop.shell;

import dev.sluice.desktop.ui.Activity;
import dev.sluice.desktop.ui.FileChoosers;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Notices;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Theme;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Facts;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Sheet;
import dev.sluice.desktop.ui.work.Background;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.client.AdminApi;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Scene;
import javafx.scene.SnapshotParameters;
import javafx.scene.control.Button;
import javafx.scene.image.Image;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.paint.Color;
import javafx.scene.transform.Transform;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import org.controlsfx.control.StatusBar;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The console's window. Use it on the UI thread only. */
public final class Shell implements AutoCloseable {
    private static final int ICON_SCALE = 5;

    @FXML
    StackPane logo;

    @FXML
    StackPane root;

    @FXML
    VBox navigation;

    @FXML
    Button themeButton;

    @FXML
    Callout banner;

    @FXML
    StackPane frame;

    @FXML
    StatusBar statusBar;

    private final Background background = new Background();
    private final SheetLayer sheets = new SheetLayer();
    private final Toasts toasts = new Toasts(background);
    private final List<Shortcut> shortcuts = new ArrayList<>();
    private final Stage stage;
    private final Screens screens;
    private final Workspace own;
    private final RuntimeBar runtimeBar;
    private final Preferences saved;
    private final WindowBounds bounds;
    private final List<Section> sections = new ArrayList<>();
    private @Nullable Theme chosenTheme;

    /** {@code folder} is where the console keeps its own files. */
    public Shell(Stage stage, AdminApi api, FileChoosers choosers, Path folder) {
        this.stage = stage;
        saved = Preferences.read(folder);
        chosenTheme = saved.theme();
        var scene = new Scene(Fxml.load(this));
        screens = new Screens(frame);
        own = new Workspace(api, new Requests(background), screens, sheets, choosers, toasts, new Activity(), folder);
        runtimeBar = new RuntimeBar(statusBar, banner, own, screens::refresh);
        bounds = new WindowBounds(stage, saved.window());
        root.getChildren().addAll(sheets, toasts, new FileDrops(root, screens::pipeline, screens));
        StackPane.setAlignment(toasts, Pos.BOTTOM_LEFT);
        sheets.visibleProperty().addListener((_, _, open) -> {
            if (open) {
                toasts.dismissPassing();
            }
        });
        Theme.dress(scene);
        scene.addEventHandler(KeyEvent.KEY_PRESSED, this::press);
        stage.setScene(scene);
        stage.setTitle("Sluice");
        stage.setOnCloseRequest(this::askBeforeClosing);
    }

    /** Adds a screen to the navigation bar. */
    public void add(Section section, Function<Workspace, Screen> feature) {
        var workspace = new Workspace(
                own.api(),
                new Requests(background),
                screens,
                sheets,
                own.choosers(),
                toasts,
                new Activity(),
                own.folder());
        Runnable go = () -> screens.go(Place.of(section));
        screens.add(section, feature.apply(workspace), workspace.requests());
        runtimeBar.follow(workspace.activity(), go);
        sections.add(section);
        shortcuts.add(Shortcut.of("Shortcut+" + sections.size(), "Go to " + section.title(), go));
        Button button = Buttons.plain(section.title(), section.icon(), go);
        button.setId("go-" + section.code());
        button.getStyleClass().setAll("rail-button");
        screens.section()
                .subscribe(
                        now -> button.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), now == section));
        navigation.getChildren().add(button);
    }

    /** Opens the window on the wanted screen, or else where it was left. */
    public void show(@Nullable Section wanted) {
        shortcuts.addAll(List.of(
                Shortcut.of("Shortcut+O", "Upload files", this::chooseFiles),
                Shortcut.of("Shortcut+F", "Search", screens::focusSearch),
                Shortcut.of("F5", "Refresh", screens::refresh),
                Shortcut.of("Shortcut+Shift+D", "Switch between light and dark", this::switchTheme),
                Shortcut.of("F1", "Show these shortcuts", this::showShortcuts),
                Shortcut.of("Shortcut+Q", "Close the console", this::requestClose)));
        applyTheme();
        own.requests().setAwake(true);
        Optional<Section> last = Optional.ofNullable(saved.screen()).flatMap(Section::withCode);
        Stream.concat(Stream.concat(Stream.ofNullable(wanted), last.stream()), sections.stream())
                .filter(sections::contains)
                .findFirst()
                .ifPresent(section ->
                        screens.go(Place.of(section, last.equals(Optional.of(section)) ? saved.pipeline() : null)));
        stage.getIcons().add(icon());
        stage.show();
    }

    public Navigator navigator() {
        return screens;
    }

    public Notices notices() {
        return toasts;
    }

    /** Remembers the window and ends all background work, without asking. */
    @Override
    public void close() {
        Section section = screens.section().get();
        new Preferences(
                        Preferences.FORMAT,
                        chosenTheme,
                        bounds.now(),
                        section == null ? null : section.code(),
                        screens.pipeline().orElse(null))
                .write(own.folder());
        stage.hide();
        background.close();
    }

    @FXML
    void switchTheme() {
        chosenTheme = theme().other();
        applyTheme();
    }

    @FXML
    void showShortcuts() {
        var list = new Facts();
        allShortcuts()
                .forEach(shortcut -> list.addRow(
                        list.getRowCount(),
                        Labels.of(shortcut.keys().getDisplayText(), "key-cap"),
                        Labels.of(shortcut.description())));
        sheets.open(new Sheet("Keyboard shortcuts", list));
    }

    /** The stylesheet's logo, drawn large enough for a task bar. */
    private Image icon() {
        root.applyCss();
        var drawing = new SnapshotParameters();
        drawing.setFill(Color.TRANSPARENT);
        drawing.setTransform(Transform.scale(ICON_SCALE, ICON_SCALE));
        return logo.snapshot(drawing, null);
    }

    private Theme theme() {
        if (chosenTheme != null) {
            return chosenTheme;
        }
        return Platform.getPreferences().getColorScheme() == ColorScheme.DARK ? Theme.DARK : Theme.LIGHT;
    }

    private void applyTheme() {
        theme().apply();
        themeButton.setText(theme() == Theme.DARK ? "Light theme" : "Dark theme");
        themeButton.setGraphic(new FontIcon(theme() == Theme.DARK ? Feather.SUN : Feather.MOON));
    }

    private Stream<Shortcut> allShortcuts() {
        return Stream.concat(screens.shortcuts().stream(), shortcuts.stream());
    }

    private void press(KeyEvent key) {
        if (!sheets.isOpen()) {
            allShortcuts()
                    .filter(shortcut -> shortcut.keys().match(key))
                    .findFirst()
                    .ifPresent(shortcut -> {
                        key.consume();
                        shortcut.action().run();
                    });
        }
    }

    private void chooseFiles() {
        List<Path> files = own.choosers().openFiles("Upload files");
        if (!files.isEmpty()) {
            screens.go(Place.upload(screens.pipeline().orElse(null), files));
        }
    }

    private void requestClose() {
        stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST));
    }

    private void askBeforeClosing(WindowEvent request) {
        request.consume();
        List<String> unfinished = screens.unfinished();
        if (unfinished.isEmpty()) {
            close();
        } else {
            sheets.confirmLoss("Close the console?", String.join("\n\n", unfinished), "Close anyway", this::close);
        }
    }
}
