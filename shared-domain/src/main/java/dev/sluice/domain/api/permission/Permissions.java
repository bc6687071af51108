package dev.sluice.domain.api.permission;

import dev.sluice.domain.api.AlertApi;
import dev.sluice.domain.api.AnswerApi;
import dev.sluice.domain.api.AuditApi;
import dev.sluice.domain.api.CatalogApi;
import dev.sluice.domain.api.ConnectorApi;
import dev.sluice.domain.api.DeletionApi;
import dev.sluice.domain.api.DraftApi;
import dev.sluice.domain.api.Endpoint;
import dev.sluice.domain.api.FailureApi;
import dev.sluice.domain.api.KeyApi;
import dev.sluice.domain.api.OverviewApi;
import dev.sluice.domain.api.ReplayApi;
import dev.sluice.domain.api.ResultApi;
import dev.sluice.domain.api.Role;
import dev.sluice.domain.api.RunApi;
import dev.sluice.domain.api.RuntimeApi;
import dev.sluice.domain.api.SessionApi;
import dev.sluice.domain.api.TenantApi;
import dev.sluice.domain.api.TrafficApi;
import dev.sluice.domain.api.UndoApi;
import dev.sluice.domain.api.UploadApi;
import dev.sluice.domain.api.UserApi;
import dev.sluice.domain.api.VersionApi;
import dev.sluice.domain.api.repair.RepairApi;
import dev.sluice.domain.api.repair.ReportApi;
import dev.sluice.domain.api.repair.SuggestionApi;
import dev.sluice.domain.api.source.SourceApi;
import dev.sluice.domain.api.table.TableApi;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who may call which route, and what the audit log calls it. The server enforces this table, and the console reads
 * it. A route that is not listed is the owner's alone.
 */
public final class Permissions {
    private static final Permissions TABLE = new Permissions();

    private final Map<Endpoint<?, ?>, Rule> rules = new HashMap<>();

    /** The lowest access level that may call a route. A role applies in the request's organisation. */
    public enum Level {
        ANYONE(null),
        ANY_USER(null),
        UPLOADER(Role.UPLOADER),
        ANALYST(Role.ANALYST),
        ADMIN(Role.ADMIN),
        OWNER(null);

        private final @Nullable Role role;

        Level(@Nullable Role role) {
            this.role = role;
        }

        public @Nullable Role role() {
            return role;
        }

        public String code() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** {@code action} is null for a route that the audit log leaves out. */
    public record Rule(Level level, @Nullable String action) {}

    private Permissions() {
        everyone();
        uploaders();
        analysts();
        admins();
        owner();
    }

    public static Rule of(Endpoint<?, ?> route) {
        Rule listed = TABLE.rules.get(route);
        if (listed != null) {
            return listed;
        }
        boolean onlyLooks = route.method() == Endpoint.Method.GET && route.response() != Endpoint.Bytes.class;
        return new Rule(Level.OWNER, onlyLooks ? null : route.method() + " " + route.path());
    }

    /** Whether the user may call the route for something of this organisation. */
    public static boolean allow(SessionApi.Identity user, Endpoint<?, ?> route, String organisation) {
        Role least = of(route).level().role();
        return least == null ? allow(user, route) : user.is(least, organisation);
    }

    /** Whether the user may call the route for anything at all. */
    public static boolean allow(SessionApi.Identity user, Endpoint<?, ?> route) {
        Level level = of(route).level();
        Role least = level.role();
        return least == null
                ? user.owner() || level != Level.OWNER
                : user.owner() || user.roles().values().stream().anyMatch(held -> held.covers(least));
    }

    private void everyone() {
        audited(Level.ANYONE, SessionApi.SIGN_IN, "user.sign-in");
        unaudited(Level.ANY_USER, SessionApi.ME, SessionApi.TOKENS, RuntimeApi.STATUS, CatalogApi.CATALOG);
        audited(Level.ANY_USER, SessionApi.SIGN_OUT, "user.sign-out");
        audited(Level.ANY_USER, SessionApi.CHANGE_PASSWORD, "password.change");
        audited(Level.ANY_USER, SessionApi.REVOKE, "token.revoke");
    }

    /** Of uploads, runs, failures and replays, an uploader reaches only their own. */
    private void uploaders() {
        Level level = Level.UPLOADER;
        unaudited(level, CatalogApi.PIPELINE, UploadApi.BUCKET, UploadApi.EARLIER);
        unaudited(level, UploadApi.START, UploadApi.PART, UploadApi.GET, UploadApi.ABORT);
        audited(level, UploadApi.COMPLETE, "file.upload");
        unaudited(level, RunApi.LIST, RunApi.GET, RunApi.FILES, RunApi.QUESTION);
        unaudited(level, AnswerApi.LIST, AnswerApi.HISTORY);
        unaudited(level, TableApi.LIST, TableApi.SHOW);
        audited(level, RunApi.RESUME, "run.resume");
        audited(level, RunApi.CANCEL, "run.cancel");
        audited(level, RunApi.AGAIN, "run.repeat");
        unaudited(level, UndoApi.PREVIEW, UndoApi.GET);
        audited(level, UndoApi.START, "run.undo");
        unaudited(level, FailureApi.TREE, FailureApi.CAUSES, FailureApi.PAGE, FailureApi.MESSAGES);
        unaudited(level, FailureApi.COUNT, FailureApi.DETAIL);
        audited(level, FailureApi.EXPORT, "failures.export");
        audited(level, ReportApi.REPORT, "run.report");
        unaudited(level, ReplayApi.PREVIEW, ReplayApi.JOBS, ReplayApi.JOB, ReplayApi.RECORDS);
        audited(level, ReplayApi.START, "failures.replay");
        audited(level, ReplayApi.PAUSE, "replay.pause");
        audited(level, ReplayApi.RESUME, "replay.resume");
        audited(level, ReplayApi.CANCEL, "replay.cancel");
    }

    private void analysts() {
        Level level = Level.ANALYST;
        unaudited(level, OverviewApi.FIGURES, OverviewApi.MESSAGE, TrafficApi.NODES, ResultApi.LATEST);
        unaudited(level, VersionApi.LIST, VersionApi.SHOW, UploadApi.BROWSE, AlertApi.LIST, DraftApi.LIST);
        unaudited(level, UndoApi.KEPT, SourceApi.LIST, SourceApi.RUNS);
        audited(level, SourceApi.PULL, "source.pull");
        audited(level, AlertApi.DISMISS, "alerts.dismiss");
        audited(level, UploadApi.SEND, "file.load");
        unaudited(level, SuggestionApi.SUGGEST, SuggestionApi.ROWS, RepairApi.TRY);
        audited(level, RepairApi.APPLY, "repair.apply");
        audited(level, FailureApi.ARCHIVE, "failures.archive");
        audited(level, FailureApi.RESTORE, "failures.restore");
        audited(level, DraftApi.CREATE, "draft.create");
        audited(level, DraftApi.DISCARD, "draft.delete");
    }

    private void admins() {
        Level level = Level.ADMIN;
        audited(level, CatalogApi.APPLY, "bundle.apply");
        unaudited(level, CatalogApi.PREVIEW_APPLY);
        audited(level, CatalogApi.EXPORT, "bundle.export");
        audited(level, CatalogApi.CREATE_PIPELINE, "pipeline.create");
        audited(level, CatalogApi.SAVE_PIPELINE, "pipeline.change");
        audited(level, CatalogApi.SET_STATE, "pipeline.change");
        audited(level, TenantApi.SET_PIPELINE_PROCESSOR, "pipeline.change");
        audited(level, VersionApi.ROLL_BACK, "pipeline.roll-back");
        audited(level, ReplayApi.SAVE_REPAIR, "repair.save");
        audited(level, FailureApi.REVEAL, "failures.reveal");
        audited(level, DraftApi.APPROVE, "draft.approve");
        audited(level, AnswerApi.REMOVE, "answer.delete");
        audited(level, ResultApi.CONVERT_DATES, "dates.convert");
        unaudited(level, ConnectorApi.LIST, KeyApi.LIST, KeyApi.ROTATION_IMPACT, TenantApi.QUEUES);
        audited(level, ConnectorApi.CREATE, "connector.create");
        audited(level, ConnectorApi.SAVE, "connector.change");
        audited(level, ConnectorApi.TEST, "connector.test");
        audited(level, ConnectorApi.DELETE, "connector.delete");
        audited(level, SourceApi.TEST, "source.test");
        audited(level, SourceApi.BROWSE, "source.browse");
        audited(level, SourceApi.SAMPLE, "source.sample");
        audited(level, SourceApi.SET_CURSOR, "cursor.change");
        audited(level, TableApi.PUT, "table.change");
        audited(level, TableApi.REMOVE, "table.delete");
        audited(level, KeyApi.CREATE, "key.create");
        audited(level, KeyApi.REVOKE, "key.revoke");
        audited(level, KeyApi.ROTATE, "key.rotate");
        audited(level, TenantApi.EDIT_ORGANISATION, "organisation.change");
        audited(level, TenantApi.CREATE_PROJECT, "project.create");
        audited(level, TenantApi.EDIT_PROJECT, "project.change");
        unaudited(level, DeletionApi.PIPELINE_IMPACT, DeletionApi.PROJECT_IMPACT, UserApi.LIST, AuditApi.LIST);
        audited(level, DeletionApi.DELETE_PIPELINE, "pipeline.delete");
        audited(level, DeletionApi.DELETE_PROJECT, "project.delete");
        audited(level, UserApi.CREATE, "user.create");
        audited(level, UserApi.SET_ROLE, "role.change");
        audited(level, UserApi.REMOVE, "role.delete");
        audited(level, UserApi.SET_PASSWORD, "password.reset");
        audited(level, UserApi.DELETE, "user.delete");
    }

    private void owner() {
        Level level = Level.OWNER;
        // Stopping must work while the audit log's database is down.
        unaudited(level, RuntimeApi.STOP);
        audited(level, SessionApi.REPLACE_OWNER_TOKEN, "token.replace");
        audited(level, TenantApi.CREATE_ORGANISATION, "organisation.create");
        audited(level, DeletionApi.DELETE_ORGANISATION, "organisation.delete");
        audited(level, TenantApi.MOVE_CODE, "code.move");
        audited(level, FailureApi.REINDEX, "failures.reindex");
    }

    private void unaudited(Level level, Endpoint<?, ?>... routes) {
        for (Endpoint<?, ?> route : routes) {
            rules.put(route, new Rule(level, null));
        }
    }

    private void audited(Level level, Endpoint<?, ?> route, String action) {
        rules.put(route, new Rule(level, action));
    }
}
