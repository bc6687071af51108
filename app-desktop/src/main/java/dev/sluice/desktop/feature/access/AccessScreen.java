package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.feature.access.users.AuditPage;
import dev.sluice.desktop.feature.access.users.UsersPage;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Section;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.DeleteSheet;
import dev.sluice.desktop.ui.catalog.Question;
import dev.sluice.desktop.ui.control.Buttons;
import dev.sluice.desktop.ui.control.Labels;
import dev.sluice.desktop.ui.control.Layouts;
import dev.sluice.desktop.ui.control.Placeholder;
import dev.sluice.desktop.ui.control.StatePane;
import dev.sluice.desktop.ui.control.Tabs;
import dev.sluice.desktop.ui.control.Tone;
import dev.sluice.desktop.ui.tree.CatalogScope;
import dev.sluice.desktop.ui.tree.TreeEntry;
import dev.sluice.desktop.ui.tree.TreePane;
import dev.sluice.desktop.ui.work.Loader;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.model.name.PipelineRef;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * The tree of organisations and projects, and beside it a card for each thing that the chosen one has. Users and the
 * audit log span organisations, and so have pages of their own.
 */
public final class AccessScreen implements Screen {
    @FXML
    Tabs tabs;

    @FXML
    Button newOrganisation;

    @FXML
    Button newProject;

    @FXML
    Button delete;

    @FXML
    StatePane states;

    @FXML
    TreePane<CatalogScope> tree;

    @FXML
    Label name;

    @FXML
    HBox identity;

    @FXML
    VBox cards;

    private final Workspace workspace;
    private final VBox view;
    private final UsersPage users;
    private final AuditPage audit;
    private final ToggleButton projectsTab;
    private final ToggleButton usersTab;
    private final Loader<Catalog> catalog;
    private final List<Part> parts;
    private String wanted = "";
    private @Nullable Tenant shown;

    public AccessScreen(Workspace workspace) {
        this.workspace = workspace;
        view = (VBox) Fxml.load(this);
        users = new UsersPage(workspace);
        audit = new AuditPage(workspace);
        projectsTab = tabs.add("Organisations");
        usersTab = tabs.add("Users");
        tabs.add("Audit log");
        tabs.onChoice(this::showPage);
        workspace.rights().subscribe(this::showPage);
        catalog = workspace.requests().<Catalog>loader().every(Duration.ofSeconds(3));
        parts = List.of(
                new ProjectsPart(this::createProject, project -> choose(project.toString())),
                new KeysPart(workspace),
                new ConnectorsPart(workspace),
                new QueuesPart(workspace),
                new SecretPart(workspace));
        parts.forEach(part -> cards.getChildren().add(part.view()));
        newProject.setDisable(true);
        tree.setSubject("Filter projects", "Organisations and projects");
        tree.setOnChoose(scope -> choose(scope.key()));
        states.watch(catalog, "the organisations", this::welcome);
        catalog.onValue(all -> {
            Catalog now = managed(all);
            users.offer(now.organisations());
            audit.offer(now.organisations());
            tree.setEntries(entries(now));
            newProject.setDisable(now.organisations().isEmpty());
            choose(wanted);
        });
        workspace.rights().subscribe(() -> catalog.update(this::fetch));
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void show(Place place) {
        if (place.pipeline() != null) {
            projectsTab.setSelected(true);
            choose(place.pipeline().project().toString());
        }
    }

    @Override
    public Optional<PipelineRef> pipeline() {
        return Optional.empty();
    }

    @Override
    public List<Shortcut> shortcuts() {
        if (!projectsTab.isSelected()) {
            return usersTab.isSelected() ? List.of(Shortcut.of("Shortcut+N", "Add a user", users::add)) : List.of();
        }
        return List.of(
                Shortcut.of("Shortcut+N", "Create a project", this::createProject),
                Shortcut.of("F2", "Rename the organisation or project", this::rename));
    }

    @FXML
    void createOrganisation() {
        new NewTenantForm(workspace, null, this::created).open();
    }

    @FXML
    void createProject() {
        if (shown != null) {
            new NewTenantForm(workspace, shown.organisation(), this::created).open();
        }
    }

    @FXML
    void rename() {
        Tenant tenant = shown;
        if (tenant != null) {
            new Question(workspace, "Rename " + tenant.name(), "Name", tenant.name())
                    .explain("The code stays " + tenant.scope().key() + ", so files, keys and scripts go on working.")
                    .ask(
                            "Rename",
                            text -> tenant.rename(workspace.api(), text),
                            _ -> workspace.requests().refresh());
        }
    }

    @FXML
    void delete() {
        if (shown != null) {
            DeleteSheet.open(workspace, shown.scope(), catalog::refresh);
        }
    }

    private void showPage() {
        boolean projects = projectsTab.isSelected();
        Node page = projects ? states : usersTab.isSelected() ? users.view() : audit.view();
        VBox.setVgrow(page, Priority.ALWAYS);
        if (!view.getChildren().contains(page)) {
            view.getChildren().set(1, page);
        }
        users.setShowing(page.equals(users.view()));
        audit.setShowing(page.equals(audit.view()));
        Layouts.show(newProject, projects);
        Layouts.show(newOrganisation, projects && workspace.rights().may(TenantApi.CREATE_ORGANISATION));
    }

    private Catalog managed(Catalog all) {
        return workspace.rights().filter(all, Section.ACCESS.route());
    }

    private void created(String key) {
        wanted = key;
        catalog.update(this::fetch);
    }

    private Catalog fetch() {
        return workspace.api().call(CatalogApi.CATALOG);
    }

    private void choose(String key) {
        wanted = key;
        catalog.value()
                .flatMap(now -> Tenant.nearest(managed(now), key))
                .ifPresentOrElse(this::enter, () -> shown = null);
    }

    private void enter(Tenant tenant) {
        shown = tenant;
        wanted = tenant.scope().key();
        tree.select(wanted);
        name.setText(tenant.name());
        Layouts.show(
                delete,
                workspace
                        .rights()
                        .may(
                                tenant.project() == null ? DeletionApi.DELETE_ORGANISATION : DeletionApi.DELETE_PROJECT,
                                wanted));
        identity.getChildren()
                .setAll(
                        Labels.of(tenant.project() == null ? "Organisation" : "Project", "muted"),
                        Labels.of(wanted, "mono"),
                        Buttons.copy("Copy the " + tenant.noun() + "'s id", tenant::id));
        parts.forEach(part -> Layouts.show(part.view(), part.show(tenant)));
    }

    private static List<TreeEntry<CatalogScope>> entries(Catalog now) {
        return now.organisations().stream()
                .map(organisation -> entry(
                        new Tenant(organisation, null),
                        Feather.BRIEFCASE,
                        organisation.projects().stream()
                                .map(project -> entry(new Tenant(organisation, project), Feather.FOLDER, List.of()))
                                .toList()))
                .toList();
    }

    private static TreeEntry<CatalogScope> entry(Tenant tenant, Feather icon, List<TreeEntry<CatalogScope>> children) {
        return TreeEntry.of(tenant.scope().key(), tenant.scope(), tenant.name(), icon, children);
    }

    private Optional<Placeholder> welcome(Catalog now) {
        if (!now.organisations().isEmpty()) {
            return Optional.empty();
        }
        var welcome = new Placeholder(
                Feather.BRIEFCASE,
                "Create your first organisation",
                "An organisation holds projects. A project holds pipelines, and the API keys with which programs send them events.",
                Buttons.primary("Create an organisation", this::createOrganisation));
        Tone.INFO.applyTo(welcome);
        return Optional.of(welcome);
    }
}
