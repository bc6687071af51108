package dev.sluice.desktop.feature.failures.query;

/** What can be done about failures. Each opens a dialog, and changes nothing until the user agrees. */
public interface FailureActions {
    /** Whether the user may build a repair for the current pipeline, and save it at least as a draft. */
    boolean mayRepair();

    boolean mayArchive();

    void repair(ActionScope scope);

    void replay(ActionScope scope);

    /** Edits the newest of the scope's open records. */
    void edit(ActionScope scope);

    void archive(ActionScope scope);

    void restore(ActionScope scope);

    void export(ActionScope scope);
}
