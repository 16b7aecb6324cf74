/* What became of a failure that was triaged. */
#pragma once

enum triage_outcome {
    TRIAGE_NEW,          /* published just now, or marked as fixed and back */
    TRIAGE_REPEAT,       /* another hit of a finding in the folder */
    TRIAGE_KNOWN,        /* silenced by `known` */
    TRIAGE_IN_BASELINE,  /* the baseline gets it wrong too */
    TRIAGE_UNEXAMINED,   /* a fault, but there was no time to find out which; see struct failure */
    TRIAGE_INVALID_CASE, /* the verifier rejects the input, so no pass is to blame */
    TRIAGE_NO_FAULT,     /* run alone, the case shows no fault, or only one with an ignored label */
    TRIAGE_FAILED,       /* with an error: a full disk, say. The triager stays usable. */
};
