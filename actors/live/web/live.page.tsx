import '../../bridge/web/theme.css';
