"""An audit as one HTML page."""

from tablerules.lab.studies.audit import Audit
from tablerules.reports.audit_report import audit_report
from tablerules.reports.html_page import html_page


def audit_page(audit: Audit) -> str:
    return html_page(audit_report(audit))
