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
public final class Shell implements RuntimeWindow.Host, AutoCloseable {
    private final Stage stage;
    private final RuntimeLocation first;
    private final ProfileStore profiles;
    private final FileChoosers choosers;
    private final BiFunction<Section, Workspace, Screen> features;
    private final WindowPreferences saved;
    private final WindowBounds bounds;
    private RuntimeWindow desk;
    private @Nullable Theme chosenTheme;

    /** It opens on the profile {@code start}, or with none on {@code first}. */
    public Shell(
            Stage stage,
            RuntimeLocation first,
            ProfileStore profiles,
            @Nullable Profile start,
            FileChoosers choosers,
            BiFunction<Section, Workspace, Screen> features) {
        this.stage = stage;
        this.features = features;
        this.first = first;
        this.profiles = profiles;
        this.choosers = choosers;
        saved = WindowPreferences.read(first.folder());
        chosenTheme = saved.theme();
        bounds = new WindowBounds(stage, saved.window());
        desk = deskOn(start);
        var scene = new Scene(desk.view());
        Theme.addStylesheets(scene);
        scene.addEventHandler(KeyEvent.KEY_PRESSED, key -> desk.press(key));
        stage.setScene(scene);
        stage.getIcons().setAll(Logo.icons());
        stage.setOnCloseRequest(request -> {
            request.consume();
            desk.askToClose();
        });
    }

    /** Opens the window on the wanted screen, or else where it was left. */
    public void show(@Nullable Section wanted) {
        applyTheme();
        Optional<Section> last = Optional.ofNullable(saved.screen()).flatMap(Section::withCode);
        if (wanted == null) {
            desk.resume(Place.of(last.orElse(Section.OVERVIEW), last.isPresent() ? saved.pipeline() : null));
        } else {
            Place place = Place.of(wanted, last.equals(Optional.of(wanted)) ? saved.pipeline() : null);
            desk.resume(Place.of(wanted));
            desk.go(place);
        }
        stage.show();
    }

    /** Answers a second launch. */
    public void bringToFront(@Nullable Section wanted) {
        if (wanted != null) {
            desk.go(Place.of(wanted));
        }
        stage.setIconified(false);
        stage.toFront();
        stage.requestFocus();
    }

    public Navigator navigator() {
        return desk::go;
    }

    public Notices notices() {
        return desk.notices();
    }

    @Override
    public Screen screen(Section section, Workspace workspace) {
        return features.apply(section, workspace);
    }

    @Override
    public RuntimeLocation defaultRuntime() {
        return first;
    }

    @Override
    public ProfileStore profiles() {
        return profiles;
    }

    @Override
    public void open(@Nullable Profile profile) {
        Section section = desk.place().map(Place::section).orElse(Section.OVERVIEW);
        desk.close();
        desk = deskOn(profile);
        desk.showTheme(theme());
        stage.getScene().setRoot(desk.view());
        desk.resume(Place.of(section));
    }

    @Override
    public void switchTheme() {
        chosenTheme = theme().other();
        applyTheme();
    }

    /** Remembers the window and ends all background work, without asking. */
    @Override
    public void close() {
        Optional<Place> place = desk.place();
        new WindowPreferences(
                        WindowPreferences.FORMAT,
                        chosenTheme,
                        bounds.now(),
                        place.map(last -> last.section().code()).orElse(null),
                        place.map(Place::pipeline).orElse(null))
                .write(first.folder());
        stage.hide();
        desk.close();
    }

    private RuntimeWindow deskOn(@Nullable Profile profile) {
        RuntimeLocation site = profile == null ? first : RuntimeLocation.of(profiles, profile);
        if (profile != null || first.url() == null) {
            profiles.choose(profile);
        }
        stage.setTitle(site.url() == null ? "Sluice" : "Sluice – " + site.name());
        return new RuntimeWindow(site, choosers, this);
    }

    private Theme theme() {
        if (chosenTheme != null) {
            return chosenTheme;
        }
        return Platform.getPreferences().getColorScheme() == ColorScheme.DARK ? Theme.DARK : Theme.LIGHT;
    }

    private void applyTheme() {
        theme().apply();
        desk.showTheme(theme());
    }
}
