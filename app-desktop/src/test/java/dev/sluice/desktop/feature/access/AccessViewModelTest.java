package dev.sluice.desktop.feature.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.desktop.testkit.ViewModelFixture;
import dev.sluice.desktop.ui.Submission;
import dev.sluice.desktop.ui.control.Message;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.CatalogApi.Catalog;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.error.ApiException;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.model.name.ProjectRef;
import dev.sluice.domain.model.spec.Flaw;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AccessViewModelTest {
    private final ViewModelFixture fixture = new ViewModelFixture();
    private final List<String> projects = new CopyOnWriteArrayList<>(List.of("markets", "shops"));
    private AccessViewModel model;

    @BeforeEach
    void open() {
        fixture.answer(CatalogApi.CATALOG, _ -> catalog());
        fixture.answer(
                TenantApi.QUEUES,
                _ -> new TenantApi.Queues(Stream.of("acme", "acme/markets", "acme/shops")
                        .map(path -> new TenantApi.Routing(path, path, null, "default", null, 1))
                        .toList()));
        model = new AccessViewModel(fixture.workspace());
    }

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void aProjectAskedForBeforeTheCatalogueLoadsIsSelectedWithItsOwnQueues() {
        model.select("acme/shops");
        fixture.runUntil(() -> model.queues.value().isPresent());

        assertThat(selected()).isEqualTo("acme/shops");
        assertThat(model.queues.value().orElseThrow())
                .extracting(TenantApi.Routing::path)
                .containsExactly("acme", "acme/shops");
    }

    @Test
    void whenTheSelectedProjectIsDeletedItsOrganisationIsSelected() {
        fixture.runUntil(() -> selected().equals("acme/markets"));
        projects.remove("markets");
        model.catalog.refresh();
        fixture.runUntil(() -> !selected().equals("acme/markets"));

        assertThat(selected()).isEqualTo("acme");
    }

    @Test
    void whatADeletedProjectLeftIsTakenOverOnlyWhenTheUserSaysSo() {
        fixture.answer(TenantApi.CREATE_PROJECT, request -> {
            if (!request.adopt()) {
                throw new ApiException(
                        ErrorCode.CONFLICT, "Refused", List.of(new Flaw(TenantApi.ADOPT, "It left files.")));
            }
            projects.add("old");
            return project("old");
        });
        var form = new Submission(fixture.workspace());
        model.create(form, "acme", "Old", "old", false);
        fixture.runUntil(() -> !form.busy.get());
        Message offer = form.message.getValue();
        assertThat(offer.text()).isEqualTo("It left files.");

        offer.action().run();
        fixture.runUntil(() -> selected().equals("acme/old"));
        assertThat(fixture.sent(TenantApi.NewProject.class))
                .extracting(TenantApi.NewProject::adopt)
                .containsExactly(false, true);
    }

    @Test
    void aSecretIsRotatedOnlyForTheNumberOfKeysThatWasShown() {
        var impact = new KeyApi.Rotation("acme", 2);
        fixture.answer(KeyApi.ROTATION_IMPACT, _ -> impact);
        fixture.answer(KeyApi.ROTATE, accepted -> accepted);
        model.rotateSecret(new Tenant(catalog().organisations().getFirst(), null));
        fixture.runUntil(() -> fixture.question().endsWith("Rotate and revoke 2 keys"));
        assertThat(fixture.sent(KeyApi.Rotation.class)).isEmpty();

        fixture.confirm();
        fixture.runUntil(() -> !fixture.notices().isEmpty());
        assertThat(fixture.sent(KeyApi.Rotation.class)).containsExactly(impact);
    }

    private String selected() {
        Tenant tenant = model.selected.getValue();
        return tenant == null ? "" : tenant.scope().key();
    }

    private Catalog catalog() {
        return new Catalog(List.of(new CatalogApi.Organisation(
                "id",
                "acme",
                "Acme",
                null,
                projects.stream().map(AccessViewModelTest::project).toList())));
    }

    private static CatalogApi.Project project(String code) {
        return new CatalogApi.Project(code, new ProjectRef("acme", code), code, null, Map.of(), List.of());
    }
}
