package dev.sluice.desktop.shell;

import dev.sluice.desktop.shell.local.LocalRuntime;
import dev.sluice.desktop.shell.local.QuitDialog;
import dev.sluice.desktop.shell.local.QuitViewModel;
import dev.sluice.desktop.shell.local.StartupView;
import dev.sluice.desktop.shell.local.StartupViewModel;
import dev.sluice.desktop.shell.profile.AccountView;
import dev.sluice.desktop.shell.profile.AccountViewModel;
import dev.sluice.desktop.shell.profile.Profile;
import dev.sluice.desktop.shell.profile.ProfileSession;
import dev.sluice.desktop.shell.profile.RuntimeSwitcher;
import dev.sluice.desktop.ui.FileChoosers;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Notices;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Rights;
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
import dev.sluice.desktop.ui.work.Requests;
import java.nio.file.Path;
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
import javafx.util.Subscription;
import org.controlsfx.control.StatusBar;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The window's content for one runtime. Switching to another runtime makes a new one, so nothing carries over. */
final class RuntimeWindow implements RuntimeSwitcher, AutoCloseable {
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

    private final SheetLayer sheets = new SheetLayer();
    private final BackgroundExecutor background = new BackgroundExecutor();
    private final Shell shell;
    private final ReconnectingApi api;
    private final Toasts toasts;
    private final Workspace workspace;
    private final ScreenSwitcher screens;
    private final ShortcutDispatcher shortcuts;
    private final RuntimeStatusBar runtimeBar;
    private @Nullable StartupViewModel startup;
    private @Nullable QuitViewModel quit;
    private @Nullable AccountView accountView;
    private Subscription startupPages = Subscription.EMPTY;

    RuntimeWindow(RuntimeLocation location, FileChoosers choosers, Shell shell) {
        this.shell = shell;
        Fxml.load(this);
        brand.setGraphic(Logo.view(26));
        api = new ReconnectingApi(location);
        toasts = new Toasts(background);
        var rights = new Rights(location.profile().map(Profile::identity).orElse(Rights.OWNER));
        workspace = new Workspace(
                api,
                new Requests(background),
                this::go,
                sheets,
                choosers,
                toasts,
                new StatusBarActivity(),
                location.folder(),
                rights,
                location.url());
        screens = new ScreenSwitcher(frame, rights, shell.screenFactory);
        Shortcut theme = Shortcut.of("Shortcut+Shift+D", "Switch between light and dark", shell::switchTheme);
        List<Shortcut> general = List.of(
                Shortcut.of("Shortcut+O", "Upload files", this::chooseFiles),
                Shortcut.of("Shortcut+F", "Search", screens::focusSearch),
                Shortcut.of("F5", "Refresh", screens::refresh),
                Shortcut.of("F1", "Show these shortcuts", this::showShortcuts),
                Shortcut.of("Shortcut+Q", "Close the console", this::askToClose));
        shortcuts = new ShortcutDispatcher(screens, sheets, rights, List.of(theme), general);
        Optional.ofNullable(location.local()).ifPresent(this::addLocalRuntime);
        AccountViewModel account =
                Optional.ofNullable(location.session()).map(this::addAccount).orElse(null);
        var status = new RuntimeStatusViewModel(workspace, startup, account, screens::refresh);
        runtimeBar = new RuntimeStatusBar(statusBar, status);
        banner.bind(status.banner);
        new RuntimeMenu(runtimes, location, shell, this, this::menuItems).showUser(workspace.rights(), account);
        root.getChildren().addAll(sheets, toasts, new FileDropOverlay(root, screens::pipeline, this::go));
        StackPane.setAlignment(toasts, Pos.BOTTOM_LEFT);
        sheets.visibleProperty().addListener((_, _, open) -> {
            if (open) {
                toasts.dismissTransient();
            }
        });
        themeButton.setOnAction(_ -> shell.switchTheme());
        List.of(Section.values()).forEach(this::addSection);
        workspace.requests().setActive(true);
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
        String lost = String.join("\n\n", unfinished);
        sheets.confirmLossIf(!unfinished.isEmpty(), "Leave this runtime?", lost, "Leave anyway", then);
    }

    @Override
    public void open(@Nullable Profile profile) {
        shell.open(profile);
    }

    /** Goes where the user has asked to go, if their role allows it. */
    void go(Place place) {
        if (!workspace.rights().may(place.section().route(), place.pipeline())) {
            toasts.warning("Your role does not include " + place.section().title() + ". An admin can change it.");
            return;
        }
        if (startup != null) {
            startup.leave();
        }
        screens.go(place);
    }

    /** Goes to a place, but leaves a start-up or welcome page in front of it. */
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
        shortcuts.press(key);
    }

    void askToClose() {
        if (quit == null) {
            QuitViewModel.closeConsoleAlone(sheets, screens.unfinished(), shell::close);
        } else {
            quit.begin(screens.unfinished(), false);
        }
    }

    /** Ends all background work, without asking. */
    @Override
    public void close() {
        if (startup != null) {
            startup.close();
        }
        startupPages.unsubscribe();
        background.close();
        api.close();
    }

    @FXML
    void showShortcuts() {
        shortcuts.showList();
    }

    private void addLocalRuntime(LocalRuntime runtime) {
        startup = new StartupViewModel(runtime, workspace);
        startupPages = StartupView.bind(startup, this::connect, screens::cover);
        quit = new QuitViewModel(runtime, workspace, shell::close);
        QuitDialog.bind(quit, sheets);
    }

    private AccountViewModel addAccount(ProfileSession session) {
        var account = new AccountViewModel(workspace, shell.profiles, session, this);
        accountView = new AccountView(account, workspace, shell.profiles, this);
        if (!account.wasSignedInAtStart()) {
            screens.cover(accountView.signedOutPage());
        }
        return account;
    }

    private List<MenuItem> menuItems() {
        List<MenuItem> items = new ArrayList<>(List.of(Menus.item("Connect to a remote runtime…", this::connect)));
        if (accountView != null) {
            items.addAll(accountView.menuItems());
        }
        QuitViewModel stoppable = quit;
        if (stoppable != null) {
            items.add(Menus.item("Stop Sluice and close…", () -> stoppable.begin(screens.unfinished(), true)));
        }
        return items;
    }

    private void connect() {
        AccountView.connect(workspace, shell.profiles, this);
    }

    private void addSection(Section section) {
        Workspace forScreen = workspace.forScreen();
        Runnable go = () -> go(Place.of(section));
        screens.add(section, forScreen);
        runtimeBar.addActivity(forScreen.activity(), go);
        shortcuts.addNavigation(section, go);
        Button button = Buttons.plain(section.title(), section.icon(), go);
        button.setId("go-" + section.code());
        button.getStyleClass().setAll("rail-button");
        screens.currentSection()
                .subscribe(
                        now -> button.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), now == section));
        workspace.rights().showIf(section.route(), button);
        navigation.getChildren().add(button);
    }

    private void chooseFiles() {
        List<Path> files = workspace.choosers().openFiles("Upload files");
        if (!files.isEmpty()) {
            go(Place.upload(screens.pipeline().orElse(null), files));
        }
    }
}
