package dev.sluice.runtime.auth.user;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.error.ErrorCode;
import dev.sluice.domain.json.Json;
import dev.sluice.runtime.auth.user.RouteCase.Answer;
import dev.sluice.runtime.auth.user.RouteCase.Exposure;
import dev.sluice.runtime.testkit.TestOrganisation;
import dev.sluice.runtime.testkit.TestOrganisation.Member;
import java.lang.reflect.Field;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** Every route of the OpenAPI document, with no token, with each role, and with another organisation's admin. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RoutePermissionsTest {
    /** These turn on whose upload, token or password it is, and not on a role. Tests of their own follow. */
    private static final List<Endpoint<?, ?>> PERSONAL = List.of(
            UploadApi.PART,
            UploadApi.GET,
            UploadApi.COMPLETE,
            UploadApi.ABORT,
            SessionApi.SIGN_IN,
            SessionApi.SIGN_OUT,
            SessionApi.CHANGE_PASSWORD,
            SessionApi.REVOKE);

    private final TestOrganisation team = new TestOrganisation();
    private final TestOrganisation others = new TestOrganisation();
    private final HttpClient http = HttpClient.newHttpClient();
    private final Map<Role, Member> members = new EnumMap<>(Role.class);
    private final Set<String> documented = new TreeSet<>();
    private final Set<String> foreign = new TreeSet<>();
    private Member colleague;
    private Member outsider;
    private RouteCases cases;

    @BeforeAll
    void gather() throws Exception {
        Stream.of(Role.values()).forEach(role -> members.put(role, team.join(role)));
        colleague = team.join(Role.UPLOADER);
        outsider = others.join(Role.ADMIN);
        cases = new RouteCases(team, members.get(Role.UPLOADER).api());
        var document =
                Json.parse(send("GET /api/v1/openapi.json", outsider.token()).body());
        document.path("paths")
                .forEachEntry((path, operations) -> operations.forEachEntry((method, operation) -> {
                    String route = method.toUpperCase(Locale.ROOT) + " " + path;
                    documented.add(route);
                    if (!operation.has("x-who")) {
                        foreign.add(route);
                    }
                }));
    }

    @AfterAll
    void leave() {
        http.close();
        team.close();
        others.close();
    }

    @Test
    void theDocumentNamesExactlyTheRoutesThatExist() throws Exception {
        List<String> declared = new ArrayList<>(foreign);
        for (var api : new ClassFileImporter().importPackagesOf(Endpoint.class)) {
            for (Field field : api.reflect().getFields()) {
                if (field.getType() == Endpoint.class) {
                    declared.add(RouteCase.key((Endpoint<?, ?>) field.get(null)));
                }
            }
        }
        assertThat(documented).containsExactlyInAnyOrderElementsOf(declared);

        // This user may do least, so that no request is carried out; the one that would end their token is left out.
        Set<String> paths = new TreeSet<>();
        documented.forEach(route -> paths.add(route.substring(route.indexOf(' '))));
        for (String path : paths) {
            for (String method : List.of("GET", "POST", "PUT", "PATCH", "DELETE")) {
                String route = method + path;
                if (!route.equals(RouteCase.key(SessionApi.SIGN_OUT))) {
                    assertThat(!send(route, colleague.token()).body().contains("There is no route"))
                            .as("whether %s exists", route)
                            .isEqualTo(documented.stream().anyMatch(known -> matches(known, route)));
                }
            }
        }
    }

    @Test
    void noRouteAnswersWithoutATokenOfItsOwnKind() throws Exception {
        String key = team.fileProject()
                .runtime()
                .createKey(team.fileProject().pipeline().project());
        for (String route : documented) {
            for (String token : List.of("", foreign.contains(route) ? outsider.token() : key)) {
                assertThat(send(route, token).statusCode()).as(route).isEqualTo(401);
            }
        }
    }

    @Test
    void aRouteThatHasNoCaseIsClosedToEveryUser() throws Exception {
        Set<String> rest = new TreeSet<>(documented);
        rest.removeAll(foreign);
        PERSONAL.forEach(route -> rest.remove(RouteCase.key(route)));
        cases.all().forEach(routeCase -> rest.remove(RouteCase.key(routeCase.route())));

        assertThat(rest).contains("POST /api/v1/stop", "POST /api/v1/organisations");
        for (String route : rest) {
            for (Member member : Stream.concat(members.values().stream(), Stream.of(outsider))
                    .toList()) {
                assertThat(send(route, member.token()).statusCode())
                        .as("%s; if users may call it, add it to RouteCases", route)
                        .isEqualTo(403);
            }
        }
    }

    @Test
    void eachRoleReachesWhatItShouldAndAnotherOrganisationNothing() {
        SoftAssertions.assertSoftly(softly -> cases.all().forEach(routeCase -> walk(routeCase, softly)));
    }

    @Test
    void onlyItsSenderReachesAnUpload() {
        var sender = members.get(Role.UPLOADER).api();
        var upload = new UploadApi.OfUpload(team.send(sender, TestOrganisation.newName(), "x"));
        var part = new RouteCase<>(UploadApi.PART, null, Exposure.OWN, null, 200);

        for (Member other : List.of(colleague, members.get(Role.ANALYST), members.get(Role.ADMIN), outsider)) {
            assertThat(part.call(other.api(), new UploadApi.Part(upload.id(), 1))
                            .status())
                    .isEqualTo(404);
            assertThat(TestOrganisation.refusal(() -> other.api().call(UploadApi.GET, upload))
                            .code())
                    .isEqualTo(ErrorCode.NOT_FOUND);
            assertThat(TestOrganisation.refusal(() -> other.api().call(UploadApi.COMPLETE, upload))
                            .code())
                    .isEqualTo(ErrorCode.NOT_FOUND);
            other.api().call(UploadApi.ABORT, upload);
        }

        assertThat(sender.call(UploadApi.GET, upload).missingParts()).isEmpty();
        assertThat(sender.call(UploadApi.COMPLETE, upload).complete()).isTrue();
    }

    @Test
    void metricsAreThoseOfTheCallersOrganisations() throws Exception {
        assertThat(send("GET /metrics", members.get(Role.ANALYST).token()).body())
                .contains(team.organisation())
                .doesNotContain(others.organisation(), "sluice_cache");
        assertThat(send("GET /metrics", colleague.token()).body()).doesNotContain(team.organisation());
    }

    private <Q> void walk(RouteCase<Q> routeCase, SoftAssertions softly) {
        String route = RouteCase.key(routeCase.route());
        Q request = routeCase.request().get();
        Exposure reach = routeCase.exposure();
        boolean namesNothing = reach == Exposure.LIST || reach == Exposure.NEUTRAL;

        Answer abroad = routeCase.call(outsider.api(), request);
        softly.assertThat(abroad.status())
                .as("%s by another organisation: %s", route, abroad.text())
                .isEqualTo(routeCase.minimumRole() == null ? 403 : namesNothing ? 200 : 404);
        softly.assertThat(abroad.text()).as("%s by another organisation", route).doesNotContain(team.organisation());

        if (routeCase.minimumRole() == Role.UPLOADER && reach != Exposure.NAMED) {
            Answer beside = routeCase.call(colleague.api(), request);
            softly.assertThat(beside.status())
                    .as("%s by another uploader", route)
                    .isEqualTo(reach == Exposure.OWN ? 404 : 200);
            softly.assertThat(beside.text()).as("%s by another uploader", route).doesNotContain(cases.ownWorkMarkers());
        }

        boolean used = false;
        for (Role role : List.of(Role.UPLOADER, Role.ANALYST, Role.ADMIN)) {
            boolean may = routeCase.minimumRole() != null && role.compareTo(routeCase.minimumRole()) >= 0;
            Answer answer = routeCase.call(
                    members.get(role).api(), used ? routeCase.request().get() : request);
            used = may;
            softly.assertThat(answer.status())
                    .as("%s by an %s: %s", route, role.code(), answer.text())
                    .isEqualTo(may ? routeCase.allowedStatus() : 403);
            if (may && reach == Exposure.LIST) {
                softly.assertThat(answer.text())
                        .as("%s by an %s", route, role.code())
                        .contains(team.organisation())
                        .doesNotContain(others.organisation());
            } else if (may && reach == Exposure.OWN_PART) {
                softly.assertThat(answer.text())
                        .as("%s by an %s", route, role.code())
                        .containsAnyOf(cases.ownWorkMarkers().toArray(String[]::new));
            }
        }
    }

    /** A fixed segment of one route may stand where another has a variable. */
    private static boolean matches(String known, String route) {
        return route.matches(known.replaceAll("\\{\\w+}", "[^/]+"));
    }

    private HttpResponse<String> send(String route, String token) throws Exception {
        String[] parts = route.replaceAll("\\{\\w+}", "x").split(" ", -1);
        var request = HttpRequest.newBuilder(
                        URI.create(team.fileProject().runtime().url() + parts[1]))
                .method(parts[0], HttpRequest.BodyPublishers.noBody());
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        return http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    }
}
