package dev.sluice.domain.api;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Who may call which route, and what the audit log calls it. The server enforces this table, and the console reads it
 * through {@link SessionApi.Identity#may}. A route that is not listed is the owner's alone.
 */
public final class Permissions {
    private static final Permissions TABLE = new Permissions();

    private final Map<Endpoint<?, ?>, Rule> rules = new HashMap<>();

    /** The least that a caller must be. A role counts in the organisation that the request is about. */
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

    private void everyone() {
        audited(Level.ANYONE, SessionApi.SIGN_IN, "user.sign-in");
        unaudited(Level.ANY_USER, SessionApi.ME, SessionApi.TOKENS, RuntimeApi.STATUS, CatalogApi.CATALOG);
        audited(Level.ANY_USER, SessionApi.SIGN_OUT, "user.sign-out");
        audited(Level.ANY_USER, SessionApi.CHANGE_PASSWORD, "password.change");
        audited(Level.ANY_USER, SessionApi.REVOKE, "token.revoke");
    }

    /** Of uploads, runs, failures and replays, an uploader reaches only their own. */
    private void uploaders() {
        Level who = Level.UPLOADER;
        unaudited(who, CatalogApi.PIPELINE, UploadApi.BUCKET, UploadApi.EARLIER);
        unaudited(who, UploadApi.START, UploadApi.PART, UploadApi.GET, UploadApi.ABORT);
        audited(who, UploadApi.COMPLETE, "file.upload");
        unaudited(who, RunApi.LIST, RunApi.GET, RunApi.FILES);
        audited(who, RunApi.RESUME, "run.resume");
        audited(who, RunApi.CANCEL, "run.cancel");
        audited(who, RunApi.AGAIN, "run.repeat");
        unaudited(who, FailureApi.TREE, FailureApi.CAUSES, FailureApi.PAGE, FailureApi.MESSAGES);
        unaudited(who, FailureApi.COUNT, FailureApi.DETAIL);
        audited(who, FailureApi.EXPORT, "failures.export");
        unaudited(who, ReplayApi.PREVIEW, ReplayApi.JOBS, ReplayApi.JOB, ReplayApi.RECORDS);
        audited(who, ReplayApi.START, "failures.replay");
        audited(who, ReplayApi.PAUSE, "replay.pause");
        audited(who, ReplayApi.RESUME, "replay.resume");
        audited(who, ReplayApi.CANCEL, "replay.cancel");
    }

    private void analysts() {
        Level who = Level.ANALYST;
        unaudited(who, OverviewApi.FIGURES, OverviewApi.MESSAGE, TrafficApi.NODES, ResultApi.LATEST);
        unaudited(who, VersionApi.LIST, VersionApi.SHOW, UploadApi.BROWSE, AlertApi.LIST, DraftApi.LIST);
        audited(who, AlertApi.DISMISS, "alerts.dismiss");
        audited(who, UploadApi.SEND, "file.load");
        audited(who, FailureApi.ARCHIVE, "failures.archive");
        audited(who, FailureApi.RESTORE, "failures.restore");
        audited(who, DraftApi.CREATE, "draft.create");
        audited(who, DraftApi.DISCARD, "draft.delete");
    }

    private void admins() {
        Level who = Level.ADMIN;
        audited(who, CatalogApi.APPLY, "bundle.apply");
        audited(who, CatalogApi.EXPORT, "bundle.export");
        audited(who, CatalogApi.CREATE_PIPELINE, "pipeline.create");
        audited(who, CatalogApi.SAVE_PIPELINE, "pipeline.change");
        audited(who, CatalogApi.SET_STATE, "pipeline.change");
        audited(who, TenantApi.SET_PIPELINE_PROCESSOR, "pipeline.change");
        audited(who, VersionApi.ROLL_BACK, "pipeline.roll-back");
        audited(who, ReplayApi.SAVE_REPAIR, "repair.save");
        audited(who, DraftApi.APPROVE, "draft.approve");
        unaudited(who, ConnectorApi.LIST, KeyApi.LIST, KeyApi.ROTATION_IMPACT, TenantApi.QUEUES);
        audited(who, ConnectorApi.CREATE, "connector.create");
        audited(who, ConnectorApi.SAVE, "connector.change");
        audited(who, ConnectorApi.TEST, "connector.test");
        audited(who, ConnectorApi.DELETE, "connector.delete");
        audited(who, KeyApi.CREATE, "key.create");
        audited(who, KeyApi.REVOKE, "key.revoke");
        audited(who, KeyApi.ROTATE, "key.rotate");
        audited(who, TenantApi.EDIT_ORGANISATION, "organisation.change");
        audited(who, TenantApi.CREATE_PROJECT, "project.create");
        audited(who, TenantApi.EDIT_PROJECT, "project.change");
        unaudited(who, DeletionApi.PIPELINE_IMPACT, DeletionApi.PROJECT_IMPACT, UserApi.LIST, AuditApi.LIST);
        audited(who, DeletionApi.DELETE_PIPELINE, "pipeline.delete");
        audited(who, DeletionApi.DELETE_PROJECT, "project.delete");
        audited(who, UserApi.CREATE, "user.create");
        audited(who, UserApi.SET_ROLE, "role.change");
        audited(who, UserApi.REMOVE, "role.delete");
        audited(who, UserApi.SET_PASSWORD, "password.reset");
        audited(who, UserApi.DELETE, "user.delete");
    }

    private void owner() {
        Level who = Level.OWNER;
        // Stopping must work while the audit log's database is down.
        unaudited(who, RuntimeApi.STOP);
        audited(who, TenantApi.CREATE_ORGANISATION, "organisation.create");
        audited(who, DeletionApi.DELETE_ORGANISATION, "organisation.delete");
        audited(who, TenantApi.MOVE_CODE, "code.move");
        audited(who, FailureApi.REINDEX, "failures.reindex");
    }

    private void unaudited(Level who, Endpoint<?, ?>... routes) {
        for (Endpoint<?, ?> route : routes) {
            rules.put(route, new Rule(who, null));
        }
    }

    private void audited(Level who, Endpoint<?, ?> route, String action) {
        rules.put(route, new Rule(who, action));
    }
}
