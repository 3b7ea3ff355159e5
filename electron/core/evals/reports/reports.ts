import type { RunRecord } from '../../../../shared/evals/run-record.ts';

export const REPORT_FORMATS = ['html', 'junit', 'csv', 'json'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export async function renderReport(record: RunRecord, format: ReportFormat): Promise<string> {
  switch (format) {
    case 'html':
      return (await import('./html-report.ts')).htmlReport(record);
    case 'junit':
      return (await import('./junit-report.ts')).junitReport(record);
    case 'csv':
      return (await import('./csv-report.ts')).csvReport(record);
    case 'json':
      return `${JSON.stringify((await import('./json-report.ts')).jsonReport(record))}\n`;
  }
}
