namespace Nursery
{
    public partial class StockWindow : System.Windows.Forms.Form
    {
        public StockWindow()
        {
            InitializeComponent();
        }
    }
}
