package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.profile.Profile;
import dev.sluice.desktop.shell.profile.ProfileStore;
import dev.sluice.desktop.ui.FileChoosers;
import dev.sluice.desktop.ui.Navigator;
import dev.sluice.desktop.ui.Notices;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Theme;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Logo;
import java.util.Optional;
import java.util.function.BiFunction;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The console's window. Use it on the UI thread only. */
public final class Shell implements AutoCloseable {
    /** The runtime that the console was opened for. */
    final RuntimeLocation defaultRuntime;

    final ProfileStore profiles;
    final BiFunction<Section, Workspace, Screen> screenFactory;
    private final Stage stage;
    private final FileChoosers choosers;
    private final WindowPreferences saved;
    private final WindowBounds bounds;
    private RuntimeWindow content;
    private @Nullable Theme chosenTheme;

    /** Opens on the runtime of the profile {@code start}, or on {@code defaultRuntime} if there is none. */
    public Shell(
            Stage stage,
            RuntimeLocation defaultRuntime,
            ProfileStore profiles,
            @Nullable Profile start,
            FileChoosers choosers,
            BiFunction<Section, Workspace, Screen> screenFactory) {
        this.stage = stage;
        this.screenFactory = screenFactory;
        this.defaultRuntime = defaultRuntime;
        this.profiles = profiles;
        this.choosers = choosers;
        saved = WindowPreferences.read(defaultRuntime.folder());
        chosenTheme = saved.theme();
        bounds = new WindowBounds(stage, saved.window());
        content = contentFor(start);
        var scene = new Scene(content.view());
        Theme.addStylesheets(scene);
        scene.addEventHandler(KeyEvent.KEY_PRESSED, key -> content.press(key));
        stage.setScene(scene);
        stage.getIcons().setAll(Logo.icons());
        stage.setOnCloseRequest(request -> {
            request.consume();
            content.askToClose();
        });
    }

    /** Opens the window on the wanted screen, or else where it was left. */
    public void show(@Nullable Section wanted) {
        applyTheme();
        Optional<Section> last = Optional.ofNullable(saved.screen()).flatMap(Section::withCode);
        if (wanted == null) {
            content.resume(Place.of(last.orElse(Section.OVERVIEW), last.isPresent() ? saved.pipeline() : null));
        } else {
            Place place = Place.of(wanted, last.equals(Optional.of(wanted)) ? saved.pipeline() : null);
            content.resume(Place.of(wanted));
            content.go(place);
        }
        stage.show();
    }

    /** Called when the console is launched a second time. */
    public void bringToFront(@Nullable Section wanted) {
        if (wanted != null) {
            content.go(Place.of(wanted));
        }
        stage.setIconified(false);
        stage.toFront();
        stage.requestFocus();
    }

    public Navigator navigator() {
        return content::go;
    }

    public Notices notices() {
        return content.notices();
    }

    /** Replaces the window's content. A null profile stands for the default runtime. */
    void open(@Nullable Profile profile) {
        Section section = content.place().map(Place::section).orElse(Section.OVERVIEW);
        content.close();
        content = contentFor(profile);
        content.showTheme(theme());
        stage.getScene().setRoot(content.view());
        content.resume(Place.of(section));
    }

    void switchTheme() {
        chosenTheme = theme().other();
        applyTheme();
    }

    /** Remembers the window and ends all background work, without asking. */
    @Override
    public void close() {
        Optional<Place> place = content.place();
        new WindowPreferences(
                        WindowPreferences.FORMAT,
                        chosenTheme,
                        bounds.now(),
                        place.map(last -> last.section().code()).orElse(null),
                        place.map(Place::pipeline).orElse(null))
                .write(defaultRuntime.folder());
        stage.hide();
        content.close();
    }

    private RuntimeWindow contentFor(@Nullable Profile profile) {
        RuntimeLocation location = profile == null ? defaultRuntime : RuntimeLocation.of(profiles, profile);
        if (profile != null || defaultRuntime.url() == null) {
            profiles.choose(profile);
        }
        stage.setTitle(location.url() == null ? "Sluice" : "Sluice – " + location.name());
        return new RuntimeWindow(location, choosers, this);
    }

    private Theme theme() {
        if (chosenTheme != null) {
            return chosenTheme;
        }
        return Platform.getPreferences().getColorScheme() == ColorScheme.DARK ? Theme.DARK : Theme.LIGHT;
    }

    private void applyTheme() {
        theme().apply();
        content.showTheme(theme());
    }
}
