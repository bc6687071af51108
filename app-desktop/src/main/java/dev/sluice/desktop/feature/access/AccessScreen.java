package dev.sluice.desktop.feature.access;

import dev.sluice.desktop.feature.access.users.AuditPage;
import dev.sluice.desktop.feature.access.users.UsersPage;
import dev.sluice.desktop.ui.Fxml;
import dev.sluice.desktop.ui.Place;
import dev.sluice.desktop.ui.Screen;
import dev.sluice.desktop.ui.Shortcut;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.Workspace;
import dev.sluice.desktop.ui.catalog.DeleteSheet;
import dev.sluice.desktop.ui.catalog.SuggestedCodes;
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
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.model.name.PipelineRef;
import java.util.List;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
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
    private static final int LONGEST_CODE = 24;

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
    private final AccessViewModel model;

    public AccessScreen(Workspace workspace) {
        this.workspace = workspace;
        model = new AccessViewModel(workspace);
        view = (VBox) Fxml.load(this);
        users = new UsersPage(workspace, model.managed);
        audit = new AuditPage(workspace, model.managed);
        projectsTab = tabs.add("Organisations");
        usersTab = tabs.add("Users");
        tabs.add("Audit log");
        tabs.onChoice(this::showPage);
        workspace.rights().subscribe(this::showPage);

        var project = new ProjectCards(workspace, new ProjectViewModel(workspace, model.selected));
        addCard(TenantCards.projects(model, this::createProject), false);
        addCard(project.keys(), true);
        addCard(project.connectors(), true);
        cards.getChildren().add(TenantCards.queues(model));
        addCard(TenantCards.secret(model), false);

        tree.setSubject("Filter projects", "Organisations and projects");
        tree.setOnChoose(scope -> model.select(scope.key()));
        states.watch(
                model.catalog, "the organisations", now -> now.organisations().isEmpty() ? welcome() : null);
        model.managed.subscribe(now -> {
            tree.setEntries(CatalogScope.entries(now).stream()
                    .map(AccessScreen::withoutPipelines)
                    .toList());
            newProject.setDisable(now.organisations().isEmpty());
        });
        model.selected.subscribe(_ -> model.ifSelected(this::showTenant));
    }

    @Override
    public Node view() {
        return view;
    }

    @Override
    public void show(Place place) {
        if (place.pipeline() != null) {
            projectsTab.setSelected(true);
            model.select(place.pipeline().project().toString());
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
        openForm("New organisation", null);
    }

    @FXML
    void createProject() {
        model.ifSelected(tenant -> openForm(
                "New project in " + tenant.organisation().name(),
                tenant.organisation().code()));
    }

    @FXML
    void rename() {
        model.ifSelected(model::rename);
    }

    @FXML
    void delete() {
        model.ifSelected(tenant -> DeleteSheet.open(workspace, tenant.scope(), model.catalog::refresh));
    }

    private void openForm(String title, @Nullable String parent) {
        var newName = new TextField();
        var code = new TextField();
        var form = new Submission(workspace);
        SuggestedCodes.follow(newName.textProperty(), code.textProperty(), "-", LONGEST_CODE);
        // An offer to take over what a deleted one left applies only to the code that it was made for.
        code.textProperty().subscribe(_ -> form.message.set(null));
        Node codeField = Layouts.field("Code", code, "Folders, databases and commands use it. It never changes.");
        Runnable submit = () ->
                model.create(form, parent, newName.getText(), code.getText().strip(), false);
        workspace.dialogs().openForm(form, title, "Create", submit, Layouts.field("Name", newName), codeField);
    }

    private void addCard(Node card, boolean forProjects) {
        Layouts.showWhen(
                card,
                model.selected
                        .map(tenant -> tenant != null && (tenant.project() != null) == forProjects)
                        .orElse(false));
        cards.getChildren().add(card);
    }

    private void showPage() {
        boolean projects = projectsTab.isSelected();
        Node page = projects ? states : usersTab.isSelected() ? users : audit;
        VBox.setVgrow(page, Priority.ALWAYS);
        if (!view.getChildren().contains(page)) {
            view.getChildren().set(1, page);
        }
        users.setShowing(page.equals(users));
        audit.setShowing(page.equals(audit));
        Layouts.show(newProject, projects);
        Layouts.show(newOrganisation, projects && workspace.rights().may(TenantApi.CREATE_ORGANISATION));
    }

    private void showTenant(Tenant tenant) {
        String key = tenant.scope().key();
        boolean project = tenant.project() != null;
        tree.select(key);
        name.setText(tenant.name());
        Layouts.show(
                delete,
                workspace.rights().may(project ? DeletionApi.DELETE_PROJECT : DeletionApi.DELETE_ORGANISATION, key));
        Node copyId = Buttons.copy("Copy the " + (project ? "project" : "organisation") + "'s id", tenant::id);
        identity.getChildren()
                .setAll(Labels.of(project ? "Project" : "Organisation", "muted"), Labels.of(key, "mono"), copyId);
    }

    private static TreeEntry<CatalogScope> withoutPipelines(TreeEntry<CatalogScope> entry) {
        var projects = entry.children().stream()
                .filter(child -> child.pipeline() == null)
                .map(AccessScreen::withoutPipelines)
                .toList();
        return TreeEntry.of(entry.key(), entry.value(), entry.label(), entry.icon(), projects);
    }

    private Placeholder welcome() {
        return new Placeholder(
                        Feather.BRIEFCASE,
                        "Create your first organisation",
                        "An organisation holds projects. A project holds pipelines, and the API keys with which programs send them events.",
                        Buttons.primary("Create an organisation", this::createOrganisation))
                .withTone(Tone.INFO);
    }
}
