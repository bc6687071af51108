package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.local.LocalRuntime;
import dev.sluice.desktop.shell.local.QuitDialog;
import dev.sluice.desktop.shell.local.StartupView;
import dev.sluice.desktop.shell.profile.AccountView;
import dev.sluice.desktop.shell.profile.Profile;
import dev.sluice.desktop.shell.profile.ProfileSession;
import dev.sluice.desktop.shell.profile.ProfileStore;
import dev.sluice.desktop.ui.FileChoosers;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Notices;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Rights;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.StatusBarActivity;
import dev.sluice.desktop.ui.Theme;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Callout;
import dev.sluice.desktop.ui.control.Logo;
import dev.sluice.desktop.ui.control.Menus;
import dev.sluice.desktop.ui.work.BackgroundExecutor;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.desktop.ui.work.Requests;
import dev.sluice.domain.api.SessionApi;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.StatusBar;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** All that the window shows of one runtime. Going to another runtime takes a new desk, so nothing carries over. */
final class RuntimeWindow implements AccountView.RuntimeSwitcher, AutoCloseable {
    @FXML
    Label brand;

    @FXML
    StackPane root;

    @FXML
    MenuButton runtimes;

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

    private final BackgroundExecutor background = new BackgroundExecutor();
    private final SheetLayer sheets = new SheetLayer();
    private final Toasts toasts = new Toasts(background);
    private final ShortcutDispatcher keyboard;
    private final ReconnectingApi connection;
    private final ScreenSwitcher screens;
    private final Workspace own;
    private final RuntimeStatusBar runtimeBar;
    private final Host window;
    private final RuntimeMenu menu;
    private final Loader<SessionApi.Identity> identity;
    private final @Nullable ProfileSession session;
    private final @Nullable AccountView account;
    private final @Nullable StartupView lobby;
    private final @Nullable QuitDialog parting;

    /** What a desk asks of the window around it. */
    interface Host {
        Screen screen(Section section, Workspace workspace);

        /** The runtime that the console was opened for. */
        RuntimeLocation defaultRuntime();

        ProfileStore profiles();

        /** Replaces the desk. Null is the first runtime. */
        void open(@Nullable Profile profile);

        void switchTheme();

        void close();
    }

    RuntimeWindow(RuntimeLocation site, FileChoosers choosers, Host window) {
        this.window = window;
        Fxml.load(this);
        brand.setGraphic(Logo.view(26));
        connection = new ReconnectingApi(site);
        session = site.session();
        var rights = new Rights(site.profile().map(Profile::identity).orElse(Rights.OWNER));
        screens = new ScreenSwitcher(frame, rights);
        keyboard = new ShortcutDispatcher(screens, sheets, rights);
        own = new Workspace(
                connection,
                new Requests(background),
                this::go,
                sheets,
                choosers,
                toasts,
                new StatusBarActivity(),
                site.folder(),
                rights,
                site.url());
        LocalRuntime local = site.local();
        lobby = local == null ? null : new StartupView(local, own, this::connect);
        parting = local == null ? null : new QuitDialog(local, own, window::close);
        account = session == null ? null : new AccountView(own, window.profiles(), session, this, this::signInChanged);
        runtimeBar = new RuntimeStatusBar(statusBar, banner, own, this::absence, screens::refresh);
        menu = new RuntimeMenu(runtimes, site, window, this, this::actions);
        identity = own.requests().<SessionApi.Identity>loader().every(Duration.ofSeconds(5));
        watch(site);
        root.getChildren().addAll(sheets, toasts, new FileDropOverlay(root, screens::pipeline, this::go));
        StackPane.setAlignment(toasts, Pos.BOTTOM_LEFT);
        sheets.visibleProperty().addListener((_, _, open) -> {
            if (open) {
                toasts.dismissTransient();
            }
        });
        themeButton.setOnAction(_ -> window.switchTheme());
        List.of(Section.values()).forEach(this::add);
        keyboard.addAlwaysActive(Shortcut.of("Shortcut+Shift+D", "Switch between light and dark", window::switchTheme));
        keyboard.add(List.of(
                Shortcut.of("Shortcut+O", "Upload files", this::chooseFiles),
                Shortcut.of("Shortcut+F", "Search", screens::focusSearch),
                Shortcut.of("F5", "Refresh", screens::refresh),
                Shortcut.of("F1", "Show these shortcuts", this::showShortcuts),
                Shortcut.of("Shortcut+Q", "Close the console", this::askToClose)));
        own.requests().setActive(true);
    }

    Parent view() {
        return root;
    }

    Notices notices() {
        return toasts;
    }

    @Override
    public void beforeLeaving(Runnable then) {
        List<String> unfinished = screens.unfinished();
        if (unfinished.isEmpty()) {
            then.run();
        } else {
            sheets.confirmLoss("Leave this runtime?", String.join("\n\n", unfinished), "Leave anyway", then);
        }
    }

    @Override
    public void open(@Nullable Profile profile) {
        window.open(profile);
    }

    /** Where the user wants to be. */
    void go(Place place) {
        if (!own.rights().may(place.section().route(), place.pipeline())) {
            toasts.warning("Your role does not include " + place.section().title() + ". An admin can change it.");
            return;
        }
        if (lobby != null) {
            lobby.leave();
        }
        screens.go(place);
    }

    /** Where to be unless there is a welcome to show. */
    void resume(Place place) {
        screens.go(place);
    }

    Optional<Place> place() {
        return screens.place();
    }

    void showTheme(Theme theme) {
        themeButton.setText(theme == Theme.DARK ? "Light theme" : "Dark theme");
        themeButton.setGraphic(new FontIcon(theme == Theme.DARK ? Feather.SUN : Feather.MOON));
    }

    void press(KeyEvent key) {
        keyboard.press(key);
    }

    void askToClose() {
        List<String> unfinished = screens.unfinished();
        if (parting != null) {
            parting.begin(unfinished, false);
        } else if (unfinished.isEmpty()) {
            window.close();
        } else {
            sheets.confirmLoss("Close the console?", String.join("\n\n", unfinished), "Close anyway", window::close);
        }
    }

    /** Ends all background work, without asking. */
    @Override
    public void close() {
        if (lobby != null) {
            lobby.close();
        }
        background.close();
        connection.close();
    }

    @FXML
    void showShortcuts() {
        keyboard.showList();
    }

    private void watch(RuntimeLocation site) {
        if (lobby != null) {
            lobby.stopped().subscribe(runtimeBar::reconsider);
            lobby.page().subscribe(page -> {
                screens.cover(page);
                runtimeBar.reconsider();
            });
        }
        if (account != null) {
            account.door().ifPresent(screens::cover);
        }
        own.rights().subscribe(this::showUser);
        if (site.url() != null) {
            identity.onValue(now -> {
                own.rights().set(now);
                Optional.ofNullable(session).ifPresent(signedIn -> signedIn.updateRoles(now));
            });
            identity.load(() -> connection.call(SessionApi.ME));
        }
    }

    private void showUser() {
        menu.show(session == null || session.isSignedIn() ? own.rights().identity() : null);
    }

    private void signInChanged() {
        showUser();
        identity.refresh();
        runtimeBar.reconsider();
    }

    private Optional<RuntimeStatusBar.Absence> absence() {
        if (account != null && session != null && !session.isSignedIn()) {
            return Optional.of(new RuntimeStatusBar.Absence(
                    "Signed out",
                    account.hasLapsed() ? "Your sign-in has ended. Your edits and uploads wait for you." : "",
                    Buttons.small("Sign in…", account::signIn)));
        }
        return Optional.ofNullable(lobby)
                .filter(found -> found.isStarting() || found.stopped().get())
                .map(found -> new RuntimeStatusBar.Absence(
                        "Not running",
                        found.isStarting()
                                ? ""
                                : "Sluice has stopped on this computer. Its work resumes when it starts.",
                        Buttons.small("Start Sluice", found::start)));
    }

    private List<MenuItem> actions() {
        List<MenuItem> items = new ArrayList<>(List.of(Menus.item("Connect to a remote runtime…", this::connect)));
        if (account != null) {
            items.addAll(account.actions());
        }
        if (parting != null) {
            items.add(Menus.item("Stop Sluice and close…", () -> parting.begin(screens.unfinished(), true)));
        }
        return items;
    }

    private void connect() {
        AccountView.connect(own, window.profiles(), this);
    }

    private void add(Section section) {
        Workspace workspace = own.forScreen();
        Runnable go = () -> go(Place.of(section));
        screens.add(section, () -> window.screen(section, workspace), workspace.requests());
        runtimeBar.follow(workspace.activity(), go);
        keyboard.addNavigation(section, go);
        Button button = Buttons.plain(section.title(), section.icon(), go);
        button.setId("go-" + section.code());
        button.getStyleClass().setAll("rail-button");
        screens.currentSection()
                .subscribe(
                        now -> button.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), now == section));
        own.rights().showIf(section.route(), button);
        navigation.getChildren().add(button);
    }

    private void chooseFiles() {
        List<Path> files = own.choosers().openFiles("Upload files");
        if (!files.isEmpty()) {
            go(Place.upload(screens.pipeline().orElse(null), files));
        }
    }
}
